package io.cairngraph.ignite.store;

import io.cairngraph.StorageException;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Values;
import io.cairngraph.ignite.cell.Packing;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The spaces of a cluster, as one register holds them. A space is an id: a name passes from one to another in one change.
 *
 * @param building by name, the spaces that are being restored
 * @param dropped those whose cells are yet to be freed
 */
record Directory(Map<String, Long> spaces, Map<String, Long> building, Set<Long> dropped) {
    private static final int FORMAT = 2;

    static Directory decode(byte[] stored) {
        if (stored.length == 0) {
            return new Directory(new TreeMap<>(), new TreeMap<>(), new TreeSet<>());
        }
        ByteBuffer in = ByteBuffer.wrap(stored);
        int format = Packing.count(in);
        if (format > FORMAT) {
            throw new StorageException(
                    "The cluster has the format " + format + ", and this release reads " + FORMAT + ". Upgrade Cairn.");
        }
        return new Directory(names(in), names(in), new TreeSet<>(Packing.list(in, in::getLong)));
    }

    static boolean isCurrent(byte[] stored) {
        return stored.length > 0 && Packing.count(ByteBuffer.wrap(stored)) >= FORMAT;
    }

    List<Long> ids() {
        return Stream.of(spaces.values(), building.values(), dropped)
                .flatMap(Collection::stream)
                .toList();
    }

    byte[] encode() {
        Bytes out = Packing.putCount(new Bytes(256), FORMAT);
        for (Map<String, Long> names : List.of(spaces, building)) {
            Packing.putList(
                    out,
                    names.entrySet(),
                    space -> Packing.putBytes(out, Values.utf8(space.getKey())).putLongBig(space.getValue()));
        }
        Packing.putList(out, dropped, out::putLongBig);
        return out.finish();
    }

    private static Map<String, Long> names(ByteBuffer in) {
        Map<String, Long> names = new TreeMap<>();
        for (int left = Packing.count(in); left > 0; left--) {
            names.put(new String(Packing.bytes(in), StandardCharsets.UTF_8), in.getLong());
        }
        return names;
    }

    /** For the id that a name has just lost, if it had one. */
    void drop(@Nullable Long space) {
        if (space != null) {
            dropped.add(space);
        }
    }
}
