package fallow.measurement.iq;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.input.BadInputException;
import fallow.input.Json;
import fallow.input.Require;
import fallow.measurement.file.Source;
import fallow.measurement.file.Words;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarFile;
import org.apache.commons.io.FilenameUtils;

/** A SigMF recording's metadata, and the bytes of its dataset: a whole file, or a part of an archive. */
public record SigmfFiles(Path meta, JsonNode root, Path dataset, long position, long size) {
    public static final String DATA = "sigmf-data";
    public static final String META = "sigmf-meta";
    private static final int MAX_META_BYTES = 1 << 26;

    public static boolean isDataWithMeta(Path file) {
        return has(file.toString(), DATA) && Files.exists(sibling(file, META));
    }

    /** Whether a file that starts so is a tar archive. */
    public static boolean isArchive(String start) {
        return start.startsWith("ustar", 257);
    }

    /** From either file of a pair, or an archive. */
    static SigmfFiles of(Path file) {
        boolean isData = has(file.toString(), DATA);
        if (!isData && Source.open(file, bytes -> isArchive(Source.text(bytes, 0, 512)))) {
            return Source.open(file, bytes -> inArchive(file, bytes));
        }
        Path meta = isData ? sibling(file, META) : file;
        if (!Files.exists(meta)) {
            throw new BadInputException(meta.getFileName() + " is not beside it; without that, name the datatype")
                    .within(file);
        }
        JsonNode root = Json.read(meta);
        try {
            String name = datasetName(root);
            Path dataset = name.isEmpty() ? sibling(meta, DATA) : meta.resolveSibling(name);
            if (!Files.exists(dataset)) {
                throw new BadInputException("its samples, " + dataset.getFileName() + ", are not beside it");
            }
            return new SigmfFiles(meta, root, dataset, 0, Source.open(dataset, FileChannel::size));
        } catch (BadInputException fault) {
            throw fault.within(meta);
        }
    }

    /** Nothing is unpacked: the samples are read where they lie. */
    private static SigmfFiles inArchive(Path file, FileChannel bytes) throws IOException {
        try (var archive = new TarFile(bytes)) {
            // macOS adds a "._" twin of each file.
            List<TarArchiveEntry> metas = archive.getEntries().stream()
                    .filter(entry ->
                            has(entry.getName(), META) && !entry.getName().matches("(.*/)?\\._[^/]*"))
                    .toList();
            if (metas.size() != 1) {
                throw new BadInputException("it is an archive of " + metas.size()
                        + " SigMF recordings; unpack it with tar -xf and name one file inside");
            }
            TarArchiveEntry meta = metas.get(0);
            Require.between("the size of its metadata", (double) meta.getSize(), 0, MAX_META_BYTES);
            JsonNode root =
                    Json.literal(new String(archive.getInputStream(meta).readAllBytes(), StandardCharsets.UTF_8));
            String name = datasetName(root);
            String path = name.isEmpty()
                    ? FilenameUtils.removeExtension(meta.getName()) + "." + DATA
                    : FilenameUtils.getFullPath(meta.getName()) + name;
            TarArchiveEntry data = archive.getEntries().stream()
                    .filter(entry -> entry.getName().equalsIgnoreCase(path) && !entry.isSparse())
                    .findFirst()
                    .orElseThrow(() -> new BadInputException("the archive lacks its samples, " + Words.quote(path)));
            return new SigmfFiles(file, root, file, data.getDataOffset(), data.getSize());
        }
    }

    /** The name that the metadata give their dataset, or "". */
    private static String datasetName(JsonNode root) {
        JsonNode global = root.path("global");
        String name = global.path("core:dataset").asText("");
        if (!global.hasNonNull("core:datatype")) {
            throw new BadInputException("it is no SigMF metadata: \"global\" has no \"core:datatype\"");
        } else if (global.path("core:metadata_only").asBoolean() && name.isEmpty()) {
            throw new BadInputException("core:metadata_only is true, so it was published without its samples");
        } else if (!name.matches("[^/\\\\:\\p{Cc}]*")) {
            // A name with a folder in it would let a downloaded file point anywhere on the user's disk.
            throw Require.refusal("core:dataset", Words.quote(name), "the name of a file in the same folder");
        }
        return name;
    }

    private static boolean has(String name, String extension) {
        return name.toLowerCase(Locale.ROOT).endsWith("." + extension);
    }

    private static Path sibling(Path file, String extension) {
        String stem = FilenameUtils.removeExtension(String.valueOf(file.getFileName())) + ".";
        Path capitals = file.resolveSibling(stem + extension.toUpperCase(Locale.ROOT));
        return Files.exists(capitals) ? capitals : file.resolveSibling(stem + extension);
    }
}
