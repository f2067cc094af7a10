package io.cairngraph.engine;

import io.cairngraph.engine.search.SearchFolder;
import io.cairngraph.store.FolderLock;
import io.cairngraph.store.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This process's search index files for one space of a cluster. They lie in {@code search/SPACE/EPOCH} of its directory:
 * files from before a restore are ahead of the space, which nothing in them would show.
 *
 * @param lock null for temporary files
 */
record ClusterSearchFiles(SearchFolder folder, @Nullable FolderLock lock) implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterSearchFiles.class);
    private static final String LOCK = ".lock";

    /** They are temporary if the process has no directory, cannot write to it, or finds another using it. */
    static ClusterSearchFiles claim(Optional<Path> directory, String space, long epoch, Duration grace) {
        Path scratch = Path.of(System.getProperty("java.io.tmpdir"));
        if (directory.isPresent()) {
            Path ofSpace = directory.get().resolve(SearchFolder.NAME).resolve(space);
            Path ofEpoch = ofSpace.resolve(HexFormat.of().toHexDigits(epoch));
            try {
                FolderLock lock = tryLock(ofSpace);
                if (lock != null) {
                    ClusterSearchFiles files =
                            new ClusterSearchFiles(new SearchFolder(ofEpoch, false, Optional.of(grace)), lock);
                    deleteOtherEpochs(ofSpace, ofEpoch);
                    return files;
                }
                scratch = directory.get();
            } catch (IOException e) {
                LOG.warn("Cannot keep search indexes in {}, so they are temporary: {}", ofSpace, e.toString());
            }
        }
        Path temporary = scratch.resolve(".cairn-" + UUID.randomUUID());
        return new ClusterSearchFiles(new SearchFolder(temporary, true, Optional.of(grace)), null);
    }

    private static @Nullable FolderLock tryLock(Path ofSpace) throws IOException {
        return FolderLock.tryLock(ofSpace.resolveSibling(ofSpace.getFileName() + LOCK));
    }

    private static void deleteOtherEpochs(Path ofSpace, Path kept) {
        try {
            for (Path epoch : Folders.list(ofSpace)) {
                if (!epoch.equals(kept) && epoch.getFileName().toString().matches("[0-9a-f]{16}")) {
                    Folders.delete(epoch);
                }
            }
        } catch (IOException e) {
            LOG.warn("Cannot delete old search indexes in {}: {}", ofSpace, e.toString());
        }
    }

    /** Frees the files of spaces that are gone, whichever process dropped them. */
    static void keepOnly(Path directory, List<String> spaces) {
        try {
            for (Path lockFile : Folders.list(directory.resolve(SearchFolder.NAME))) {
                String name = lockFile.getFileName().toString();
                Path ofSpace = lockFile.resolveSibling(name.replace(LOCK, ""));
                if (name.endsWith(LOCK) && !spaces.contains(name.replace(LOCK, ""))) {
                    try (FolderLock lock = tryLock(ofSpace)) {
                        if (lock != null) {
                            deleteOtherEpochs(ofSpace, ofSpace);
                        }
                    }
                }
            }
        } catch (IOException e) {
            LOG.warn("Cannot delete old search indexes in {}: {}", directory, e.toString());
        }
    }

    /** After the engine that used them. */
    @Override
    public void close() {
        try {
            if (lock != null) {
                lock.close();
            } else {
                Folders.delete(folder.path());
            }
        } catch (IOException e) {
            LOG.warn("Cannot give up the search indexes in {}: {}", folder.path(), e.toString());
        }
    }
}
