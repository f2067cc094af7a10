package io.cairngraph.engine.search;

import io.cairngraph.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Optional;

/**
 * Where one process keeps search index files, and on what terms.
 *
 * @param isTemporary whether the files end with the process, and so are built only once they are needed
 * @param othersGrace where other processes follow the same {@link SearchMarks}, how long they get to read new ones
 */
public record SearchFolder(Path path, boolean isTemporary, Optional<Duration> othersGrace) {
    public static final String NAME = "search";

    /** For a store that lies in a folder. */
    public static SearchFolder within(Store store) {
        return new SearchFolder(store.upkeep().folder().orElseThrow().resolve(NAME), false, Optional.empty());
    }

    /** Makes it if need be. A temporary one lies among other users' files, who must not read it. */
    public void create() throws IOException {
        if (isTemporary && path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createDirectories(
                    path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } else {
            Files.createDirectories(path);
        }
    }

    SearchFolder ofIndex(int id) {
        return new SearchFolder(path.resolve(String.valueOf(id)), isTemporary, othersGrace);
    }
}
