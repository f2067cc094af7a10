package io.cairngraph.process.exec;

import io.cairngraph.engine.record.MultiValue;
import io.cairngraph.process.expr.Reads;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Stage;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.jspecify.annotations.Nullable;

/** A row for each of the things that a read gives: none for null, many for a {@link MultiValue} or an iterator. */
public final class FlatMap extends Stage {
    private final Slot output = new Slot(Slot.Kind.VALUE);
    private final Supplier<@Nullable Object> read;
    private @Nullable Iterator<?> rest;

    private FlatMap(Layout layout, Supplier<@Nullable Object> read) {
        super(layout);
        this.read = read;
    }

    public static void append(Layout layout, Node.Unnest node) {
        Run run = layout.run;
        Slot slot = layout.current;
        switch (node.kind()) {
            case VALUES -> append(layout, Reads.values(run, slot, node.keys()));
            case ITEMS -> append(layout, () -> itemsOf(slot.object(run)));
            case PROPERTIES -> {
                String[] keys = node.keys().toArray(new String[0]);
                append(layout, () -> ((Element) Objects.requireNonNull(slot.object(run))).properties(keys));
            }
            case ENDS -> {
                Ends ends = new Ends(layout.currentAs(Slot.Kind.EDGE), layout);
                layout.moveTo(ends, ends.output);
            }
        }
    }

    public static void inject(Layout layout, Node.Inject node) {
        Object[] values = layout.run.parameter(node.parameter(), Object[].class);
        append(layout, () -> Arrays.asList(values).iterator());
    }

    private static void append(Layout layout, Supplier<@Nullable Object> read) {
        FlatMap each = new FlatMap(layout, read);
        layout.moveTo(each, each.output);
    }

    /** As {@code unfold()}, which fails on null. */
    private static Object itemsOf(@Nullable Object whole) {
        Objects.requireNonNull(whole, "unfold() was given null");
        if (whole instanceof Iterable<?> items) {
            return items.iterator();
        }
        if (whole instanceof Map<?, ?> map) {
            return map.entrySet().iterator();
        }
        return whole.getClass().isArray()
                ? IntStream.range(0, java.lang.reflect.Array.getLength(whole))
                        .mapToObj(i -> java.lang.reflect.Array.get(whole, i))
                        .iterator()
                : whole;
    }

    @Override
    public boolean next() {
        while (rest == null || !rest.hasNext()) {
            rest = null;
            if (!input.next()) {
                return false;
            }
            Object value = read.get();
            if (value instanceof MultiValue several) {
                rest = several.values().iterator();
            } else if (value instanceof String
                    || value instanceof Number
                    || !(value == null || value instanceof Iterator)) {
                // The usual classes are named first, since a failed test for an interface is slow.
                output.value = value;
                return true;
            } else {
                rest = (Iterator<?>) value;
            }
        }
        run.tick();
        output.value = rest.next();
        return true;
    }

    @Override
    protected void forget() {
        rest = null;
    }

    /** {@code bothV()}. */
    private static final class Ends extends Stage {
        final Slot output = new Slot(Slot.Kind.VERTEX);
        private final Slot edge;
        private boolean atSource;

        Ends(Slot edge, Layout layout) {
            super(layout);
            this.edge = edge;
        }

        @Override
        public boolean next() {
            if (!atSource && !input.next()) {
                return false;
            }
            atSource = !atSource;
            output.vertex = atSource ? edge.vertex : edge.target;
            return true;
        }

        @Override
        protected void forget() {
            atSource = false;
        }
    }
}
