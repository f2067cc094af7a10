package io.cairngraph;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.store.Folders;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** Finds, copies, zips and damages the files of test graphs. */
public final class TestFiles {
    private TestFiles() {}

    /** The files whose names match, of which there must be at least one, largest first. */
    public static List<Path> named(Path folder, String pattern) throws IOException {
        List<Path> files = Folders.list(folder).stream()
                .filter(file -> file.getFileName().toString().matches(pattern))
                .sorted(Comparator.comparingLong(file -> -file.toFile().length()))
                .toList();
        assertThat(files).as(pattern).isNotEmpty();
        return files;
    }

    public static void cut(Path file, long bytes) throws IOException {
        try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
            open.setLength(open.length() - bytes);
        }
    }

    public static void flip(Path file, long position) throws IOException {
        try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
            open.seek(position);
            int value = open.read();
            open.seek(position);
            open.write(~value);
        }
    }

    public static Path copy(Path folder, Path target) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toList()) {
                Files.copy(file, target.resolve(folder.relativize(file)));
            }
        }
        return target;
    }

    public static void zip(Path folder, Path zip) throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip));
                Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                // RocksDB's own diary names the machine and the folder.
                if (!file.getFileName().toString().startsWith("LOG")) {
                    out.putNextEntry(
                            new ZipEntry(folder.relativize(file).toString().replace('\\', '/')));
                    Files.copy(file, out);
                }
            }
        }
    }

    public static void unzip(Path zip, Path folder) throws IOException {
        try (ZipInputStream in = new ZipInputStream(Files.newInputStream(zip))) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                Path file = folder.resolve(entry.getName());
                Files.createDirectories(file.getParent());
                Files.copy(in, file);
            }
        }
    }
}
