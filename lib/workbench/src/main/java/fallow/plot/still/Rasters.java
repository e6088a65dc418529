package fallow.plot.still;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Images as the bytes of a file. */
final class Rasters {
    private static final String PNG_METADATA = "javax_imageio_png_1.0";
    private static final double METRES_PER_INCH = 0.0254;
    private static final float JPEG_QUALITY = 0.85f;

    private Rasters() {}

    /** It records its resolution, so that LaTeX and Word place it at its true size. */
    static byte[] png(BufferedImage image, double dotsPerInch) {
        return write(image, "png", (metadata, parameters) -> {
            String perMetre = String.valueOf(Math.round(dotsPerInch / METRES_PER_INCH));
            var resolution = new IIOMetadataNode("pHYs");
            resolution.setAttribute("pixelsPerUnitXAxis", perMetre);
            resolution.setAttribute("pixelsPerUnitYAxis", perMetre);
            resolution.setAttribute("unitSpecifier", "meter");
            var root = new IIOMetadataNode(PNG_METADATA);
            root.appendChild(resolution);
            metadata.mergeTree(PNG_METADATA, root);
        });
    }

    static byte[] jpeg(BufferedImage image) {
        return write(image, "jpeg", (metadata, parameters) -> {
            parameters.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            parameters.setCompressionQuality(JPEG_QUALITY);
        });
    }

    private interface Setup {
        void apply(IIOMetadata metadata, ImageWriteParam parameters) throws IOException;
    }

    private static byte[] write(BufferedImage image, String format, Setup setup) {
        ImageWriter writer = ImageIO.getImageWritersByFormatName(format).next();
        var bytes = new ByteArrayOutputStream();
        try (var output = new MemoryCacheImageOutputStream(bytes)) {
            ImageWriteParam parameters = writer.getDefaultWriteParam();
            IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), parameters);
            setup.apply(metadata, parameters);
            writer.setOutput(output);
            writer.write(null, new IIOImage(image, null, metadata), parameters);
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        } finally {
            writer.dispose();
        }
        return bytes.toByteArray();
    }
}
