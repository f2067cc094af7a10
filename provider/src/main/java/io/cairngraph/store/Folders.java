package io.cairngraph.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** File operations that survive a power cut. */
public final class Folders {
    private Folders() {}

    /** In the order of their names; empty if the folder is missing. */
    public static List<Path> list(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    /** A new, hidden folder that only its owner can enter, inside one that is made if need be. */
    public static Path createScratch(Path parent) throws IOException {
        return Files.createTempDirectory(Files.createDirectories(parent), ".cairn-");
    }

    /** Deletes a file or a whole folder, if it is there. Links are not followed. */
    public static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path child : list(path)) {
                delete(child);
            }
        }
        Files.deleteIfExists(path);
    }

    /** Makes a file appear whole or not at all. A crash may leave a draft, whose name starts with the file's. */
    public static void write(Path file, String text) throws IOException {
        Path draft = file.resolveSibling(file.getFileName() + "." + UUID.randomUUID());
        try {
            Files.writeString(draft, text, StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
            rename(draft, file);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    public static void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        syncEntries(to.toAbsolutePath().resolveSibling("."));
    }

    /** Makes a folder's list of files durable. Windows has no such call, and needs none. */
    public static void syncEntries(Path folder) throws IOException {
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            // An interrupt would close the channel, and graphs are often closed by threads that were interrupted.
            boolean interrupted = Thread.interrupted();
            try (FileChannel channel = FileChannel.open(folder)) {
                channel.force(true);
            } finally {
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
            }
        }
    }
}
