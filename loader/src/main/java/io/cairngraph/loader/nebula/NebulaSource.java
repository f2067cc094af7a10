package io.cairngraph.loader.nebula;

import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.bulk.RejectedException;
import io.cairngraph.engine.bulk.Value;
import io.cairngraph.loader.input.BadRow;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.Source;
import io.cairngraph.loader.input.Target;
import io.cairngraph.loader.input.TextType;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.jspecify.annotations.Nullable;

/** Reads one space of a stopped NebulaGraph 3.x, as its own queries would see it now. */
public final class NebulaSource implements Source, Closeable {
    /** The key of a vertex that may have no tag. */
    private static final int BARE_VERTEX = 7;

    private static final String RANK = "rank";
    /** About how much longer keys and rows are than their compressed files. */
    private static final int EXPANSION = 4;

    /** One live tag of the vertex that is being read. */
    private record Tag(int id, Schema schema, Map<String, Object> values) {}

    private final Installation installation;
    private final Space space;
    private final List<Database> replicas;
    private final boolean milliseconds;
    private final long now;
    private final Map<Schema, Schema.TimeToLive> lifetimes = new HashMap<>();
    private final List<Tag> tags = new ArrayList<>();
    private long work;
    private byte[] vertexKey = Bytes.EMPTY;
    private Path directory = Path.of("");
    private long outCopies;
    private long inCopies;

    public NebulaSource(List<Path> roots, LoadOptions options, Instant clock, Consumer<String> notes)
            throws IOException {
        installation = new Installation(roots, options, notes);
        try {
            space = installation.space();
            replicas = installation.replicas(space);
            for (Database database : new HashSet<>(replicas)) {
                for (Path file : Database.files(database.directory(), "", ".sst")) {
                    work += EXPANSION * Files.size(file);
                }
            }
        } catch (IOException | RuntimeException e) {
            installation.close();
            throw e;
        }
        milliseconds = options.is(LoadOption.NEBULA_TTL_MILLISECONDS);
        now = milliseconds ? clock.toEpochMilli() : clock.getEpochSecond();
        for (Map<Integer, Schema> schemas : List.of(space.tags(), space.edgeTypes())) {
            schemas.values().forEach(schema -> schema.timeToLive().ifPresent(rule -> lifetimes.put(schema, rule)));
        }
    }

    /** Whether a folder is, or has somewhat below it, a data folder of NebulaGraph's. */
    public static boolean isIn(Path folder) throws IOException {
        return !Installation.spaceFolders(folder).isEmpty();
    }

    @Override
    public long work() {
        return work;
    }

    /** NebulaGraph lets an edge outlive its ends, and queries still follow it. */
    @Override
    public MissingEnds missingEnds() {
        return MissingEnds.CREATE;
    }

    @Override
    public void readVertices(Target target) {
        scan(Keys.TAG, target, (key, row) -> {
            if (!sameVertex(key)) {
                endVertex(target);
                vertexKey = key;
            }
            int id = Keys.labelId(key, space.vidLength());
            Schema schema = space.tags().get(id);
            Map<String, Object> values = liveValues(schema, key, row, target);
            if (schema != null && values != null) {
                tags.add(new Tag(id, schema, values));
            }
        });
        endVertex(target);
        scan(
                BARE_VERTEX,
                target,
                (key, empty) -> guarded(key, empty, null, target, () -> {
                    if (target.vertexIfAbsent(vid(key, Keys.ITEM_LENGTH))) {
                        target.count("vertices without a tag");
                    }
                }));
    }

    private boolean sameVertex(byte[] key) {
        int length = Keys.ITEM_LENGTH + space.vidLength();
        return vertexKey.length > 0 && Arrays.equals(key, 0, length, vertexKey, 0, length);
    }

    /** A label with a TTL would take the vertex's other tags with it when it expires, so one without is preferred. */
    private void endVertex(Target target) {
        if (tags.isEmpty()) {
            return;
        }
        tags.sort(Comparator.comparing((Tag tag) -> lifetimes.containsKey(tag.schema()))
                .thenComparingInt(Tag::id));
        Map<String, Object> merged = new LinkedHashMap<>();
        for (Tag tag : tags) {
            tag.values().forEach((key, value) -> {
                Object earlier = merged.putIfAbsent(key, value);
                if (earlier != null && !earlier.equals(value)) {
                    merged.put(tag.schema().name() + "." + key, value);
                    target.count("values kept as tag.name, because another tag of the vertex has the name");
                }
            });
        }
        List<String> labels = tags.stream().map(tag -> tag.schema().name()).toList();
        guarded(
                vertexKey,
                Bytes.EMPTY,
                tags.get(0).schema(),
                target,
                () -> target.vertex(vid(vertexKey, Keys.ITEM_LENGTH), labels, singles(merged)));
        tags.clear();
    }

    @Override
    public void readEdges(Target target) {
        scan(Keys.EDGE, target, (key, row) -> {
            // A key that ends in zero is a lock from an old release.
            if (key[key.length - 1] == 0) {
                return;
            }
            int type = Keys.labelId(key, space.vidLength());
            Schema schema = space.edgeTypes().get(Math.abs(type));
            if (schema != null && !lifetimes.containsKey(schema)) {
                outCopies += type > 0 ? 1 : 0;
                inCopies += type < 0 ? 1 : 0;
            }
            Map<String, Object> values = type > 0 ? liveValues(schema, key, row, target) : null;
            if (schema != null && values != null) {
                values.put(rankKey(schema), Keys.rank(key, space.vidLength()));
                guarded(
                        key,
                        row,
                        schema,
                        target,
                        () -> target.edge(
                                null,
                                schema.name(),
                                vid(key, Keys.ITEM_LENGTH),
                                vid(key, Keys.otherVidOffset(space.vidLength())),
                                singles(values)));
            }
        });
        if (outCopies != inCopies) {
            target.note("NebulaGraph holds " + outCopies + " edges at their sources but " + inCopies
                    + " at their targets, as after interrupted writes. Those at their sources were loaded.");
        }
    }

    private static String rankKey(Schema schema) {
        return schema.columns().stream().anyMatch(column -> column.name().equals(RANK)) ? "_" + RANK : RANK;
    }

    private void scan(int type, Target target, BiConsumer<byte[], byte[]> visitor) {
        int vid = space.vidLength();
        int keyLength = Keys.ITEM_LENGTH + (type == Keys.TAG ? vid + 4 : type == Keys.EDGE ? 2 * vid + 13 : vid);
        for (int partition = 1; partition <= replicas.size(); partition++) {
            Database database = replicas.get(partition - 1);
            directory = database.directory();
            database.scan(Keys.item(partition, type, Keys.ITEM_LENGTH).finish(), (key, value) -> {
                target.worked(key.length + value.length);
                if (key.length == keyLength) {
                    visitor.accept(key, value);
                } else {
                    target.reject(new BadRow(
                            directory.toString(),
                            0,
                            null,
                            "a key has " + key.length + " bytes and not " + keyLength,
                            hex(key, value)));
                }
            });
        }
    }

    /** Null for a row that is dead, and waits for a compaction, or is damaged. */
    private @Nullable Map<String, Object> liveValues(@Nullable Schema schema, byte[] key, byte[] row, Target target) {
        Map<String, Object> values;
        try {
            values = schema == null ? null : schema.read(row);
        } catch (RejectedException e) {
            reject(key, row, schema, e, target);
            return null;
        }
        if (values == null) {
            target.count("rows of dropped tags, edge types or schema versions left out");
            return null;
        }
        Schema.TimeToLive lifetime = lifetimes.get(schema);
        if (lifetime != null && Schema.isExpired(lifetime, values, now)) {
            target.count("expired rows left out");
            return null;
        }
        if (values.values().removeAll(Set.of(Defaults.COMPUTED))) {
            target.count("rows older than a column with a computed default, such as now(), left without it");
        }
        if (values.values().stream().anyMatch(ByteBuffer.class::isInstance)) {
            target.count("rows with a string that is not UTF-8, kept as bytes");
        }
        return values;
    }

    private static List<Value> singles(Map<String, Object> values) {
        List<Value> singles = new ArrayList<>(values.size());
        values.forEach((key, value) -> singles.add(Value.single(key, value)));
        return singles;
    }

    private Object vid(byte[] key, int at) {
        if (space.numericIds()) {
            return Bytes.longLittle(key, at);
        }
        int end = at + space.vidLength();
        while (end > at && key[end - 1] == 0) {
            end--;
        }
        byte[] bytes = Arrays.copyOfRange(key, at, end);
        return PropertyType.text(bytes) instanceof String text
                ? text
                : "0x" + HexFormat.of().formatHex(bytes);
    }

    private void guarded(byte[] key, byte[] row, @Nullable Schema schema, Target target, Runnable load) {
        try {
            load.run();
        } catch (RejectedException e) {
            reject(key, row, schema, e, target);
        }
    }

    private void reject(byte[] key, byte[] row, @Nullable Schema schema, RejectedException cause, Target target) {
        String element = (schema == null ? "vertex" : schema.name()) + " " + TextType.quote(vid(key, Keys.ITEM_LENGTH));
        if (Keys.type(key) == Keys.EDGE) {
            element += " to " + TextType.quote(vid(key, Keys.otherVidOffset(space.vidLength())));
        }
        String column = cause.part() == null ? null : TextType.quote(cause.part());
        target.reject(
                new BadRow(directory + ", " + element, 0, column, String.valueOf(cause.getMessage()), hex(key, row)));
    }

    private static String hex(byte[] key, byte[] value) {
        return HexFormat.of().formatHex(key) + " " + HexFormat.of().formatHex(value);
    }

    @Override
    public void define(GraphTraversalSource g, Target target) {
        new Definitions(g, target).carryOver(space, milliseconds);
    }

    @Override
    public void close() {
        installation.close();
    }
}
