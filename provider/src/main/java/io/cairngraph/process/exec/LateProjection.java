package io.cairngraph.process.exec;

import io.cairngraph.engine.record.IndexEntries.Entry;
import io.cairngraph.process.expr.Criteria;
import io.cairngraph.process.expr.Expressions;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Part;
import io.cairngraph.process.logical.Trait;
import io.cairngraph.process.logical.Traits;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Stage;
import io.cairngraph.process.row.Value;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * {@code project()} with the filters after it. They look at a map that works out each entry when it is asked for, so a row
 * that they drop, or that cannot be among the first of a sort, costs only the entries that decide that.
 */
public final class LateProjection extends Stage {
    private static final Object UNREAD = new Object();

    private final Slot output = new Slot(Slot.Kind.VALUE);
    private final List<String> names;
    private final Value[] values;
    private final @Nullable Object[] entries;
    private final Layout early;
    private final BooleanSupplier test;
    private BooleanSupplier mayBeWanted = () -> true;

    private LateProjection(Layout layout, Expr.MapOf map, List<Criterion> filter) {
        super(layout);
        this.names = map.names();
        this.values = Expressions.all(map.values(), layout);
        this.entries = new Object[values.length];
        this.early = layout.at(Slot.of(new Unfinished()));
        this.test = Criteria.join(Criteria.each(filter, early), true);
    }

    /** Whether nothing can tell if it runs for fewer rows or later, and it cannot keep the unfinished map in a path. */
    public static boolean allows(Part part) {
        Traits traits = part.traits();
        return traits.isPure() && !traits.hasAny(Trait.PATH, Trait.OPAQUE);
    }

    public static LateProjection append(Layout layout, Expr.MapOf map, List<Criterion> filter) {
        LateProjection projection = new LateProjection(layout, map, filter);
        layout.moveTo(projection, projection.output);
        return projection;
    }

    /** For a sort that follows at once. */
    public void dropLosersOf(Sort sort, Expr firstKey) {
        mayBeWanted = sort.mayWant(Expressions.of(firstKey, early));
    }

    @Override
    public boolean next() {
        while (input.next()) {
            Arrays.fill(entries, UNREAD);
            if (test.getAsBoolean() && mayBeWanted.getAsBoolean()) {
                output.value = finished();
                return true;
            }
            run.tick();
        }
        return false;
    }

    private @Nullable Object entry(int position) {
        if (entries[position] == UNREAD) {
            entries[position] = values[position].get();
        }
        return entries[position];
    }

    private Map<String, @Nullable Object> finished() {
        Map<String, @Nullable Object> map = new LinkedHashMap<>(entries.length, 1);
        for (int i = 0; i < entries.length; i++) {
            if (entry(i) != Value.NONE) {
                map.put(names.get(i), entries[i]);
            }
        }
        return map;
    }

    private final class Unfinished extends AbstractMap<String, @Nullable Object> {
        @Override
        public @Nullable Object get(@Nullable Object name) {
            int position = names.indexOf(name);
            return position < 0 || entry(position) == Value.NONE ? null : entries[position];
        }

        @Override
        public Set<Entry<String, @Nullable Object>> entrySet() {
            return finished().entrySet();
        }
    }
}
