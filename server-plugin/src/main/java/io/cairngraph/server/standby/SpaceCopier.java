package io.cairngraph.server.standby;

import io.cairngraph.CairnGraph;
import io.cairngraph.Settings;
import io.cairngraph.Spaces;
import io.cairngraph.engine.DataFolder;
import io.cairngraph.maintenance.Backup;
import io.cairngraph.maintenance.Backups;
import io.cairngraph.server.settings.ServerSettings;
import io.cairngraph.server.standby.Protocol.Series;
import io.cairngraph.server.standby.Protocol.ServerState;
import io.cairngraph.server.standby.Protocol.SpaceState;
import io.cairngraph.store.Folders;
import io.cairngraph.store.Frame;
import io.cairngraph.structure.Internals;
import java.io.ByteArrayInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Replaces and drops a standby's spaces, before it serves them or while it does. Commits that the primary lacks are never
 * thrown away: their space is backed up first.
 */
final class SpaceCopier {
    private static final Logger LOG = LoggerFactory.getLogger(SpaceCopier.class);

    final DataFolder folder;
    private final PrimaryLink link;
    private final String standby;
    private final Settings settings;
    private final Path kept;
    private final List<String> divergences = new CopyOnWriteArrayList<>();
    private volatile @Nullable Spaces served;

    SpaceCopier(DataFolder folder, PrimaryLink link, String standby, ServerSettings settings) {
        this.folder = folder;
        this.link = link;
        this.standby = standby;
        this.settings = Settings.of(settings.graph());
        this.kept = settings.folder().resolve("diverged");
    }

    /** A name that cannot lead outside a folder. */
    static boolean isFileName(String name) {
        return name.matches("\\w[\\w.-]*");
    }

    void serve(Spaces spaces) {
        served = spaces;
    }

    /** A sentence for each space that had commits which the primary lacks. */
    List<String> divergences() {
        return divergences;
    }

    Series newSeries(String space) {
        return new Series(standby, space, UUID.randomUUID().toString(), 0);
    }

    /** Null if there is no such space here. */
    @Nullable
    SpaceState stateOf(String space) {
        Spaces spaces = served;
        if (spaces == null) {
            return folder.spaceNames().contains(space) ? folder.withStore(space, SpaceState::of) : null;
        }
        CairnGraph graph = spaces.get(space);
        return graph == null ? null : SpaceState.of(Internals.of(graph).engine().store());
    }

    /** The default space, which is never dropped, tells whether the server at that address is the right one to follow. */
    ServerState checkedState() throws IOException {
        ServerState primary = link.state();
        SpaceState theirs = primary.spaces().get(settings.space());
        if (theirs == null) {
            throw new IOException("The server at " + link.address + " does not serve the space " + settings.space()
                    + ". Give --space with its default space.");
        }
        SpaceState ours = stateOf(settings.space());
        if (ours != null && ours.lastSharedWith(theirs) < 1) {
            throw new IOException(folder + " holds another graph than the server at " + link.address
                    + ". To follow that server, choose an empty folder.");
        }
        if (ours != null && ours.epochs().succeeds(theirs.epochs())) {
            throw new IOException(folder + " comes from a promotion that replaced the server at " + link.address
                    + ", so it cannot follow that server. Start it without --follow, or follow the new primary.");
        }
        return primary;
    }

    /** Readers keep the old copy, if there is one, until the new one is whole. */
    void copy(String space) throws IOException {
        SpaceState theirs = checkedState().spaces().get(space);
        if (theirs == null) {
            throw new IOException("The primary at " + link.address + " does not serve the space " + space + ".");
        }
        LOG.info("Copying the space {} from {}", space, link.address);
        Path files = folder.spaceDirectory(space).resolveSibling(space + ".copy");
        try {
            Folders.delete(files);
            download(space, Files.createDirectories(files));
            whileClosed(space, () -> {
                keepWhatOnlyThisHas(space, theirs);
                folder.installCopy(space, true, target -> {
                    for (Path file : Folders.list(files)) {
                        Files.move(file, target.resolve(file.getFileName()));
                    }
                });
            });
        } finally {
            Folders.delete(files);
        }
    }

    private void download(String space, Path target) throws IOException {
        Series series = newSeries(space);
        Map<String, Long> files = null;
        for (; files == null; series = series.next()) {
            files = Protocol.JSON
                    .readValue(link.send("copy", series), Protocol.Listing.class)
                    .files();
        }
        for (Map.Entry<String, Long> file : files.entrySet()) {
            if (!isFileName(file.getKey())) {
                throw new IOException("The primary's copy has a file of the name " + file.getKey() + ".");
            }
            try (FileOutputStream out =
                    new FileOutputStream(target.resolve(file.getKey()).toFile())) {
                for (long offset = 0; offset < file.getValue(); ) {
                    Frame piece = Frame.readFrom(new ByteArrayInputStream(
                            link.send("piece", new Protocol.Piece(series, file.getKey(), offset))));
                    if (piece == null || piece.content().length == 0) {
                        throw new IOException("The primary's copy of " + file.getKey() + " ends early.");
                    }
                    out.write(piece.content());
                    offset += piece.content().length;
                }
                out.getFD().sync();
            }
        }
    }

    /** @param seenDropped whether the primary is known to have had the space, and to have dropped it on purpose */
    void drop(String space, boolean seenDropped) {
        whileClosed(space, () -> {
            if (!seenDropped) {
                keepWhatOnlyThisHas(space, null);
            }
            folder.dropCopy(space);
        });
    }

    private void keepWhatOnlyThisHas(String space, @Nullable SpaceState theirs) {
        if (folder.spaceNames().contains(space)) {
            folder.withStore(space, store -> {
                SpaceState ours = SpaceState.of(store);
                long shared = theirs == null ? 0 : ours.lastSharedWith(theirs);
                if (shared < ours.commit()) {
                    Backup backup = new Backups(kept, space).add(store.upkeep().checkpoint());
                    String divergence = "Only this server had the commits " + (shared + 1) + " to " + ours.commit()
                            + " of the space " + space + ". The space as it was is backup " + backup.number() + " in "
                            + kept + ".";
                    LOG.warn("{}", divergence);
                    divergences.add(divergence);
                }
                return shared;
            });
        }
    }

    private void whileClosed(String space, Runnable work) {
        Spaces spaces = served;
        if (spaces == null) {
            work.run();
        } else {
            spaces.whileClosed(List.of(space), work);
        }
    }
}
