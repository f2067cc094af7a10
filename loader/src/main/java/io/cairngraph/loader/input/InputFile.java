package io.cairngraph.loader.input;

import java.io.BufferedReader;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A file, plain or gzip, that can be read any number of times. */
public record InputFile(Path path, long size, Charset encoding) {
    private static final String GZIP = ".gz";
    private static final int BUFFER = 1 << 16;

    public static InputFile of(Path path, LoadOptions options) throws IOException {
        return new InputFile(path, Files.size(path), options.get(LoadOption.ENCODING, StandardCharsets.UTF_8));
    }

    /** The name without folders and without {@code .gz}. */
    private String name() {
        return StringUtils.removeEndIgnoreCase(path.getFileName().toString(), GZIP);
    }

    public String stem() {
        return StringUtils.substringBeforeLast(name(), ".");
    }

    public String extension() {
        return StringUtils.substringAfterLast(name(), ".").toLowerCase(Locale.ROOT);
    }

    /** The unpacked content. Each number of bytes read from the disk goes to {@code progress}. */
    public InputStream bytes(LongConsumer progress) throws IOException {
        InputStream counted = new FilterInputStream(Files.newInputStream(path)) {
            @Override
            public int read(byte[] into, int from, int length) throws IOException {
                int read = in.read(into, from, length);
                progress.accept(Math.max(0, read));
                return read;
            }
        };
        try {
            return StringUtils.endsWithIgnoreCase(path.toString(), GZIP)
                    ? new GZIPInputStream(counted, BUFFER)
                    : counted;
        } catch (IOException e) {
            counted.close();
            throw e;
        }
    }

    /** The text after any byte order mark. Bytes that the encoding does not allow are an error. */
    public BufferedReader text(LongConsumer progress) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(bytes(progress), encoding.newDecoder()));
        try {
            reader.mark(1);
            if (reader.read() != '\uFEFF') {
                reader.reset();
            }
            return reader;
        } catch (IOException e) {
            reader.close();
            throw e;
        }
    }

    /** Explains a failure after which the rest of the file cannot be read. */
    public LoadException unreadable(Exception failure) {
        Throwable root = ExceptionUtils.getRootCause(failure);
        if (root instanceof CharacterCodingException) {
            return new LoadException(
                    this + " line " + firstMalformedLine() + " is not valid " + encoding
                            + ". Name the file's encoding, such as --encoding windows-1252 or --encoding UTF-16.",
                    failure);
        }
        String cause = root.getClass() == IOException.class ? root.getMessage() : ExceptionUtils.getMessage(root);
        return new LoadException("Cannot read " + this + ": " + cause, failure);
    }

    /** A decoder reads ahead of its parser, so the parser's own line would be too early. */
    private long firstMalformedLine() {
        try (BufferedReader lenient = new BufferedReader(new InputStreamReader(bytes(read -> {}), encoding))) {
            long line = 1;
            for (int next = lenient.read(); next >= 0 && next != '\uFFFD'; next = lenient.read()) {
                line += next == '\n' ? 1 : 0;
            }
            return line;
        } catch (IOException e) {
            throw new LoadException("Cannot read " + this + ": " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
