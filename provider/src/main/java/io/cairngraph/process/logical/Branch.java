package io.cairngraph.process.logical;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code union()} and {@code choose()}. Each option is one stream, which takes all rows that go to it.
 *
 * @param choice null if every row goes to every option
 * @param eager whether all rows are dealt out, and merged, before the first option runs
 */
public record Branch(@Nullable Choice choice, List<Plan> options, boolean eager) implements Node {
    /**
     * The option of the first case that holds for a value.
     *
     * @param value null if the cases test the row itself
     * @param otherwise the option if none holds
     * @param unproductive the option if there is no value
     */
    public record Choice(@Nullable Expr value, List<Case> cases, int otherwise, int unproductive) {}

    public record Case(Criterion criterion, int option) implements Part {
        @Override
        public Traits traits() {
            return criterion.traits();
        }
    }

    private Traits ofChoice() {
        return choice == null
                ? Traits.NONE
                : Traits.ofAll(choice.cases).and(choice.value == null ? Traits.NONE : choice.value.traits());
    }

    @Override
    public Traits traits() {
        Traits all = eager ? ofChoice().with(Trait.STREAM) : ofChoice();
        for (Plan option : options) {
            all = all.and(option.traitsAsValue());
        }
        return all;
    }

    @Override
    public boolean moves() {
        return true;
    }

    @Override
    public Demand before(Demand after) {
        Demand all = after.through(traits().without(Trait.BULK), true);
        for (Plan option : options) {
            Demand own = option.before(after);
            all = new Demand(
                    all.all() && own.all(),
                    Math.max(all.repeats(), own.repeats()),
                    all.max(own.order()),
                    all.bulks() || own.bulks(),
                    all.writes() || own.writes(),
                    all.reads().and(own.reads()),
                    all.identity());
        }
        return eager ? all.throughBarrier(ofChoice(), true) : all;
    }

    @Override
    public Node withChildren(Demand after, Children children) {
        return new Branch(
                choice == null
                        ? null
                        : new Choice(
                                choice.value == null ? null : choice.value.withChildren(after, children),
                                choice.cases.stream()
                                        .map(each ->
                                                new Case(each.criterion.withChildren(after, children), each.option))
                                        .toList(),
                                choice.otherwise,
                                choice.unproductive),
                options.stream().map(option -> children.replace(option, after)).toList(),
                eager);
    }
}
