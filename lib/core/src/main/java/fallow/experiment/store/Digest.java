package fallow.experiment.store;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;

/** SHA-256 of a sequence of parts. Each part carries its length, so that no two sequences run together. */
final class Digest {
    private final MessageDigest sha = DigestUtils.getSha256Digest();

    Digest add(String text) {
        var chars = ByteBuffer.allocate(Character.BYTES * text.length());
        chars.asCharBuffer().put(text);
        return add(chars.array());
    }

    Digest add(byte[] bytes) {
        sha.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
        sha.update(bytes);
        return this;
    }

    void addPrimitives(Object array) {
        try (var out = new ObjectOutputStream(new DigestOutputStream(OutputStream.nullOutputStream(), sha))) {
            out.writeObject(array);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    String hex() {
        return HexFormat.of().formatHex(sha.digest());
    }
}
