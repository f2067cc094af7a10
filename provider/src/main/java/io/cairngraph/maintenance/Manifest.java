package io.cairngraph.maintenance;

import io.cairngraph.StorageException;
import io.cairngraph.catalog.SpaceHeader;
import io.cairngraph.store.Folders;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text file that says what one backup consists of: the format, the time, the bytes copied, a line for each file, and
 * the SHA-256 of all that.
 */
record Manifest(OffsetDateTime taken, long copiedBytes, List<Item> items) {
    /** A name can hold no separator, so a manifest from elsewhere cannot lead outside a folder. */
    private static final Pattern ITEM = Pattern.compile("([0-9a-f]{64}) (\\d{1,18}) (\\w[\\w.-]*)");

    private static final int HASH_LINE_LENGTH = 65;

    /** A file of the store, which the backups hold under its hash. */
    record Item(String hash, long size, String name) {}

    static Manifest read(Path file) throws IOException {
        String text = Files.readString(file, StandardCharsets.ISO_8859_1);
        String body = text.substring(0, Math.max(0, text.length() - HASH_LINE_LENGTH));
        if (!text.equals(sealed(body))) {
            throw damaged(file);
        }
        List<String> lines = body.lines().toList();
        if (lines.size() < 4) {
            throw damaged(file);
        }
        SpaceHeader.checkFormat(lines.get(0), file);
        return new Manifest(
                OffsetDateTime.parse(lines.get(1)),
                Long.parseLong(lines.get(2)),
                lines.stream().skip(3).map(line -> item(line, file)).toList());
    }

    private static Item item(String line, Path file) {
        Matcher item = ITEM.matcher(line);
        if (!item.matches()) {
            throw damaged(file);
        }
        return new Item(item.group(1), Long.parseLong(item.group(2)), item.group(3));
    }

    void write(Path file) throws IOException {
        StringBuilder body = new StringBuilder(SpaceHeader.formatName() + "\n" + taken + "\n" + copiedBytes + "\n");
        items.forEach(item -> body.append(item.hash() + " " + item.size() + " " + item.name() + "\n"));
        Folders.write(file, sealed(body.toString()));
    }

    Backup describe(String space, int number) {
        return new Backup(
                space, number, taken, items.stream().mapToLong(Item::size).sum(), copiedBytes);
    }

    private static String sealed(String body) {
        return body + HexFormat.of().formatHex(newDigest().digest(body.getBytes(StandardCharsets.ISO_8859_1))) + "\n";
    }

    static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    static StorageException damaged(Path file) {
        return new StorageException(
                "The backup is damaged: " + file + " is missing or has changed. Use another backup.");
    }
}
