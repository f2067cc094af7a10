package io.cairngraph.server.access;

import io.cairngraph.server.query.RequestException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** The one folder whose files requests may name. */
public final class ServerFiles {
    private final Path folder;

    public ServerFiles(Path folder) {
        try {
            this.folder = createPrivate(folder).toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Creates a folder, if it is missing, that only its owner can enter. */
    public static Path createPrivate(Path folder) {
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
                if (FileSystems.getDefault().supportedFileAttributeViews().contains("posix")) {
                    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
                }
            }
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Where a name leads, which need not exist. Refuses any that leaves the folder, through a link or otherwise. An admin
     * of only some spaces is kept to a subfolder, away from the exports of the others.
     */
    public Path resolve(User user, String name) {
        Path root = user.administersServer() ? folder : createPrivate(folder.resolve("user-" + user.name()));
        try {
            Path path = root.resolve(name).normalize();
            Path existing = path;
            while (existing.startsWith(root) && !Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
                existing = existing.resolve("..").normalize();
            }
            if (!path.equals(root)
                    && existing.startsWith(root)
                    && existing.toRealPath().startsWith(root)) {
                return path;
            }
        } catch (InvalidPathException | IOException e) {
            throw outside(name);
        }
        throw outside(name);
    }

    private static RequestException outside(String name) {
        return RequestException.forbidden(
                "\"" + name + "\" is not inside the server's files folder, which cairn.server.files sets.");
    }
}
