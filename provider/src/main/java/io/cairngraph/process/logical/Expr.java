package io.cairngraph.process.logical;

import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Pop;
import org.apache.tinkerpop.gremlin.structure.Column;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/** Computes one object from a row, or nothing, where Gremlin would call it unproductive. The object may be null. */
public sealed interface Expr extends Part, ExprConstants {

    @Override
    default Traits traits() {
        return Traits.of(Trait.CURRENT, Trait.MAY_FAIL);
    }

    /** Whether it gives an object for every row for which it does not throw. */
    default boolean isTotal() {
        return true;
    }

    default Expr withChildren(Demand context, Children children) {
        return this;
    }

    static List<Expr> withChildren(List<Expr> all, Demand context, Children children) {
        return all.stream().map(each -> each.withChildren(context, children)).toList();
    }

    record Current() implements Expr {
        @Override
        public Traits traits() {
            return Traits.CURRENT;
        }
    }

    record Constant(int parameter) implements Expr {
        @Override
        public Traits traits() {
            return Traits.NONE;
        }
    }

    /** As {@code by(key)}: an element's only value, or a map's. With {@code first}, an element's first. */
    record Property(String key, boolean first) implements Expr {
        @Override
        public boolean isTotal() {
            return false;
        }
    }

    /** An id or a label, or a property's key or value. */
    record Token(T token) implements Expr {}

    /** The keys or values of a map, an entry or a path. */
    record ColumnOf(Column column) implements Expr {
        @Override
        public Traits traits() {
            return Traits.of(Trait.CURRENT, Trait.MAY_FAIL, Trait.ENTRY_ORDER);
        }
    }

    /** An edge's source or target; with {@code BOTH}, the end from which it was not reached. */
    record End(Direction direction) implements Expr {
        @Override
        public Traits traits() {
            return Traits.CURRENT;
        }
    }

    /**
     * {@code valueMap()} and its kin; with no keys, of all.
     *
     * @param ofOthers for an object that is not known to be one of the graph's vertices or edges
     */
    record PropertyMap(
            Form form,
            List<String> keys,
            int tokens,
            @Nullable Expr ofOthers) implements Expr {
        @Override
        public Traits traits() {
            return ofOthers == null ? Traits.CURRENT : ofOthers.traits();
        }

        public enum Form {
            VALUE_LISTS,
            FIRST_VALUES,
            ELEMENT_MAP
        }
    }

    /** The object that last got a label, where the plan knows the step that gave it. */
    record Label(String name, boolean certain) implements Expr {
        @Override
        public Traits traits() {
            return Traits.ofLabel(name);
        }

        @Override
        public boolean isTotal() {
            return certain;
        }
    }

    /** The objects that have a label, where only the path can tell. */
    record PathLabel(Pop pop, String name) implements Expr {
        @Override
        public Traits traits() {
            return Traits.of(Trait.PATH);
        }

        @Override
        public boolean isTotal() {
            return false;
        }
    }

    record SideEffect(String name) implements Expr {
        @Override
        public Traits traits() {
            return Traits.of(Trait.SIDE_EFFECTS, Trait.OWN_THREAD);
        }
    }

    /** The present object's entry, if it is a map with that key, and otherwise what else the name means. */
    record Entry(String key, Expr otherwise) implements Expr {
        @Override
        public Traits traits() {
            return otherwise.traits().with(Trait.CURRENT);
        }

        @Override
        public boolean isTotal() {
            return otherwise.isTotal();
        }
    }

    /** Throws where a name means nothing, or with {@code orNull} gives null. */
    record Required(String name, Expr value, boolean orNull) implements Expr {
        @Override
        public Traits traits() {
            return value.traits().with(Trait.MAY_FAIL);
        }
    }

    /** A modulator's result for another object, which has no history. With {@code keepsNull}, null for null. */
    record On(Expr subject, Expr modulator, boolean keepsNull) implements Expr {
        @Override
        public Traits traits() {
            return subject.traits().and(modulator.traits().onObject());
        }

        @Override
        public boolean isTotal() {
            return subject.isTotal() && modulator.isTotal();
        }

        @Override
        public Expr withChildren(Demand context, Children children) {
            return new On(
                    subject.withChildren(context, children), modulator.withChildren(context, children), keepsNull);
        }
    }

    /** A map of the values that exist; with {@code needsAll}, nothing unless all do. */
    record MapOf(List<String> names, List<Expr> values, boolean needsAll) implements Expr {
        @Override
        public Traits traits() {
            return Traits.ofAll(values);
        }

        @Override
        public boolean isTotal() {
            return !needsAll || values.stream().allMatch(Expr::isTotal);
        }

        @Override
        public Expr withChildren(Demand context, Children children) {
            return new MapOf(names, Expr.withChildren(values, context, children), needsAll);
        }
    }

    /** The map that {@code match()} gives: those of some labels that the row has. */
    record Bindings(List<String> names, List<Expr> values) implements Expr {
        @Override
        public Traits traits() {
            return Traits.ofAll(values);
        }
    }

    /** The path, or the part of it between two labels, with modulators that take turns. */
    record PathOf(@Nullable String from, @Nullable String to, List<Expr> modulators) implements Expr {
        public boolean isWhole() {
            return from == null && to == null;
        }

        @Override
        public Traits traits() {
            Traits own = Traits.ofAll(modulators).onObject().with(Trait.PATH);
            return isWhole() ? own : own.with(Trait.MAY_FAIL);
        }

        @Override
        public boolean isTotal() {
            return modulators.stream().allMatch(Expr::isTotal);
        }

        @Override
        public PathOf withChildren(Demand context, Children children) {
            return new PathOf(from, to, Expr.withChildren(modulators, context, children));
        }
    }

    /** The first result of a child. */
    record First(Plan child) implements Expr {
        @Override
        public Traits traits() {
            return child.traitsAsValue().perRow();
        }

        @Override
        public boolean isTotal() {
            return child.at(child.size() - 1) instanceof Node.Aggregate last
                    && last.reducer().alwaysGives();
        }

        @Override
        public Expr withChildren(Demand context, Children children) {
            return new First(children.replace(child, context.ofChild(false, Demand.Order.FIRST, Traits.CURRENT)));
        }
    }

    record Equation(String text, List<String> variables, List<Expr> values) implements Expr {
        @Override
        public Traits traits() {
            return Traits.ofAll(values).with(Trait.MAY_FAIL);
        }

        @Override
        public boolean isTotal() {
            return values.stream().allMatch(Expr::isTotal);
        }

        @Override
        public Expr withChildren(Demand context, Children children) {
            return new Equation(text, variables, Expr.withChildren(values, context, children));
        }
    }

    /**
     * A step on strings, dates or lists, which a parameter holds as a {@link StepFunction}.
     *
     * @param operands its children
     * @param alwaysGives whether the step gives an object for each that it takes
     */
    record Function(int parameter, Expr subject, List<Expr> operands, boolean alwaysGives) implements Expr {
        @Override
        public Traits traits() {
            return subject.traits().and(Traits.ofAll(operands)).with(Trait.MAY_FAIL, Trait.ENTRY_ORDER);
        }

        @Override
        public boolean isTotal() {
            return alwaysGives && subject.isTotal();
        }

        @Override
        public Expr withChildren(Demand context, Children children) {
            return new Function(
                    parameter,
                    subject.withChildren(context, children),
                    Expr.withChildren(operands, context, children),
                    alwaysGives);
        }
    }

    /** {@code format()}: texts, with a value between each two. Nothing unless all values exist and are not null. */
    record Format(List<String> texts, List<Expr> values) implements Expr {
        @Override
        public Traits traits() {
            return Traits.ofAll(values).with(Trait.ENTRY_ORDER);
        }

        @Override
        public boolean isTotal() {
            return false;
        }

        @Override
        public Expr withChildren(Demand context, Children children) {
            return new Format(texts, Expr.withChildren(values, context, children));
        }
    }

    /** A variable of {@code format()}: the property, if the present object is an element that has it, or what else the name means. */
    record PropertyOr(String key, Expr otherwise) implements Expr {
        @Override
        public Traits traits() {
            return otherwise.traits().with(Trait.CURRENT, Trait.MAY_FAIL);
        }

        @Override
        public boolean isTotal() {
            return false;
        }
    }

    /** {@code order(local)}, of which only so many items are read. */
    record Sorted(List<SortKey> keys, long limit) implements Expr {
        @Override
        public Traits traits() {
            return Traits.ofAll(keys).onObject().with(Trait.CURRENT, Trait.ENTRY_ORDER, Trait.MAY_FAIL);
        }

        @Override
        public Expr withChildren(Demand context, Children children) {
            return new Sorted(SortKey.withChildren(keys, context, children), limit);
        }
    }

    /** {@code count(local)}. */
    record Size() implements Expr {}

    /** The rounds that a loop has finished; 0 is the outermost one. */
    record Loops(int depth) implements Expr {
        @Override
        public Traits traits() {
            return Traits.of(Trait.LOOPS);
        }
    }

    record Sack() implements Expr {
        @Override
        public Traits traits() {
            return Traits.of(Trait.SACK);
        }
    }
}
