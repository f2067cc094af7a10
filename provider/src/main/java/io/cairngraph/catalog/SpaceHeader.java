package io.cairngraph.catalog;

import io.cairngraph.StorageException;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.Values;
import io.cairngraph.store.Commit;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What is fixed when a space is made. */
public record SpaceHeader(int partitions, long idBase) {
    public static final int FORMAT = 1;

    /** What a space becomes once it frees an extent or starts a block of ids, which older releases would misread. */
    private static final int RAISED_FORMAT = 2;

    private static final byte[] FORMAT_KEY = {-1, -1, -1, -1};
    private static final Pattern FORMAT_VALUE = Pattern.compile("cairn (\\d{1,9})\\s*");

    /** The text that names this format, in the store and in a folder's marker file. */
    public static String formatName() {
        return "cairn " + FORMAT;
    }

    /** Throws unless this release can read the named format. */
    public static void checkFormat(String formatName, Object place) {
        checkFormat(formatName, place, FORMAT);
    }

    static void raiseFormat(Commit commit) {
        commit.writes().put(FORMAT_KEY, Values.utf8("cairn " + RAISED_FORMAT));
    }

    private static void checkFormat(String formatName, Object place, int newest) {
        Matcher matcher = FORMAT_VALUE.matcher(formatName);
        if (!matcher.matches()) {
            throw new StorageException("Cannot open " + place + ": it is damaged, or is not a Cairn graph.");
        }
        int format = Integer.parseInt(matcher.group(1));
        if (format > newest) {
            throw new StorageException("Cannot open " + place + ": it has the newer format " + format
                    + ", and this release reads up to " + newest + ". Upgrade Cairn.");
        }
    }

    /** Throws if a number of partitions is asked for, and is not this one. */
    public void checkPartitions(OptionalInt asked, String space) {
        if (asked.orElse(partitions) != partitions) {
            throw new IllegalArgumentException("cairn.partitions is " + asked.getAsInt() + ", but the space " + space
                    + " was made with " + partitions + ", which cannot change.");
        }
    }

    /** Gives a new, empty store its header, unless it has one. */
    public static void initialize(Store store, int partitions) {
        try (Snapshot snapshot = store.snapshot()) {
            if (snapshot.get(FORMAT_KEY) == null) {
                Commit commit = new Commit();
                commit.writes().put(FORMAT_KEY, Values.utf8(formatName()));
                new CatalogRow(CatalogRow.SPACE, 0, 0, Map.of("partitions", partitions, "idBase", Ids.randomBase()))
                        .writeTo(commit.writes());
                commit.guard(Catalog.RULES_GUARD, Commit.Mode.EXCLUSIVE, snapshot.number());
                store.commit(commit);
            }
        } catch (GuardViolation anotherWasFirst) {
            // Its header is as good as ours.
        }
    }

    public static SpaceHeader read(Store store, Object place) {
        try (Snapshot snapshot = store.snapshot()) {
            byte[] format = Objects.requireNonNullElse(snapshot.get(FORMAT_KEY), Bytes.EMPTY);
            checkFormat(new String(format, StandardCharsets.UTF_8), place, RAISED_FORMAT);
            byte[] key = Keys.catalog(CatalogRow.SPACE, 0, 0);
            CatalogRow row = CatalogRow.decode(key, Objects.requireNonNullElse(snapshot.get(key), Bytes.EMPTY));
            return new SpaceHeader(row.get("partitions", Integer.class), row.get("idBase", Long.class));
        }
    }
}
