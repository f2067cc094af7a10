package io.cairngraph.ignite.store;

import io.cairngraph.StorageException;
import io.cairngraph.ignite.tree.ChangedRanges;
import io.cairngraph.ignite.tree.Outline;
import io.cairngraph.store.Folders;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Upkeep;
import io.cairngraph.store.rocks.RocksCopies;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * Copies a space into an embedded store, so that backups of either kind can be restored to either. The copy keeps the
 * {@link Outline} of the tree that it holds, and the next reads only the pages that are not in that.
 */
final class LocalCopy {
    private LocalCopy() {}

    /**
     * As {@link Upkeep#copyOnto}.
     *
     * @param folded gives a view that has nothing beside its tree
     */
    static Path make(Path scratch, Consumer<Path> earlier, Supplier<View> folded, Snapshots snapshots) {
        try {
            Path folder = Folders.createScratch(scratch);
            boolean whole = false;
            try {
                earlier.accept(folder);
                update(folder, folded.get(), snapshots);
                whole = true;
                return folder;
            } finally {
                if (!whole) {
                    Folders.delete(folder);
                }
            }
        } catch (IOException | UncheckedIOException e) {
            throw new StorageException("Cannot copy the graph into " + scratch + ": " + e, e);
        }
    }

    private static void update(Path folder, View view, Snapshots snapshots) throws IOException {
        Path outline = folder.resolve(Upkeep.OUTLINE);
        Path draft = folder.resolve(Upkeep.OUTLINE + ".new");
        try (Snapshot snapshot = snapshots.of(view);
                DataInputStream in = new DataInputStream(new BufferedInputStream(
                        Files.exists(outline)
                                ? new GZIPInputStream(Files.newInputStream(outline))
                                : InputStream.nullInputStream()));
                DataOutputStream out = new DataOutputStream(
                        new BufferedOutputStream(new GZIPOutputStream(Files.newOutputStream(draft))))) {
            RocksCopies.update(
                    folder,
                    snapshot,
                    new ChangedRanges(Outline.read(in), Outline.of(view.tree()), node -> node.writeTo(out)));
        }
        Folders.rename(draft, outline);
    }
}
