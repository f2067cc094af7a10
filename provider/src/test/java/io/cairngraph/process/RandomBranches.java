package io.cairngraph.process;

import static io.cairngraph.process.RandomArguments.test;
import static io.cairngraph.process.RandomSteps.condition;

import io.cairngraph.process.Chain.Content;
import io.cairngraph.process.Chain.Kind;
import io.cairngraph.process.Chain.Rule;
import io.cairngraph.process.Gremlin.Test;
import java.util.ArrayList;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Pick;

/** The steps that hand traversers to children. */
final class RandomBranches {
    static final List<Rule> RULES = List.of(
            new Rule(18, Chain::mayNest, RandomBranches::branch),
            new Rule(9, chain -> chain.mayNest() && chain.is(Kind.VERTEX, Kind.NUMBER), RandomBranches::repeat),
            new Rule(4, chain -> chain.inLoop, RandomBranches::loops));

    private RandomBranches() {}

    private static void branch(Chain chain) {
        Chain first = chain.randomChild();
        Chain second = chain.randomChild().leadTo(first.type);
        Content both = Content.common(List.of(first.type, second.type));
        switch (chain.data.below(12)) {
            case 0, 1 -> chain.step("union", first, second).gives(both);
            case 2, 3 -> chain.step("coalesce", first, second).gives(both);
            case 4, 5 -> {
                chain.step("optional", first.leadTo(chain.type));
                chain.gives(Content.common(List.of(chain.type, first.type)));
            }
            case 6 -> {
                Object test = chain.is(Kind.NUMBER) ? test(chain, chain.type) : condition(chain);
                if (chain.data.oneIn(3)) {
                    chain.step("choose", test, first.leadTo(chain.type));
                    chain.gives(Content.common(List.of(chain.type, first.type)));
                } else {
                    chain.step("choose", test, first, second).gives(both);
                }
            }
            case 7 -> options(chain, first, second);
            case 8, 9 -> chain.step("local", first).gives(first.type);
            default -> chain.step(chain.pick("map", "flatMap"), first).gives(first.type);
        }
        // A label that a child sets may or may not reach the steps after it.
        if (chain.data.oneIn(2)) {
            first.labels.forEach(chain.labels::putIfAbsent);
        }
    }

    private static void options(Chain chain, Chain first, Chain second) {
        Chain choice = chain.child().grow(chain.data.below(2)).leadTo(Content.NUMBER);
        chain.step(chain.pick("choose", "branch"), choice);
        chain.step("option", chain.data.oneIn(2) ? chain.data.below(4) : test(chain, Content.NUMBER), first);
        chain.step("option", chain.pick(Pick.none, Pick.none, Pick.unproductive, Pick.any, Test.of("gt", 1)), second);
        // choose() passes on what no option takes.
        chain.gives(Content.common(List.of(first.type, second.type, chain.type)));
    }

    /** Most loops end by themselves. The others end by a limit, or are given up as too long. */
    private static void repeat(Chain chain) {
        Chain body = chain.child();
        body.inLoop = true;
        body.isLoopBody = true;
        if (chain.is(Kind.VERTEX) && !chain.data.oneIn(5)) {
            RandomSteps.hop(body);
        }
        body.grow(chain.pick(0, 0, 1, 1, 2)).leadTo(chain.type);
        Chain looping = chain.child();
        looping.inLoop = true;
        int times = chain.pick(0, 1, 2, 2, 2, 3);
        Chain counted = looping.child().step("loops").step("is", Test.of("gte", times));
        List<Runnable> parts = new ArrayList<>();
        switch (chain.data.below(8)) {
            case 0 -> parts.add(() -> chain.step("until", counted));
            case 1, 2 -> parts.add(() -> chain.step("until", looping.child().step("or", condition(looping), counted)));
            case 3 -> {
                body.step(chain.pick("dedup", "dedup", "simplePath"));
                parts.add(() -> chain.step("until", condition(looping)));
            }
            default -> parts.add(() -> chain.step("times", times));
        }
        if (chain.data.oneIn(2)) {
            Object[] emit = chain.data.oneIn(2) ? new Object[0] : new Object[] {condition(looping)};
            parts.add(chain.data.below(2), () -> chain.step("emit", emit));
        }
        Object[] arguments = chain.data.oneIn(10) ? new Object[] {"outer", body} : new Object[] {body};
        parts.add(chain.data.oneIn(3) ? chain.data.below(parts.size() + 1) : 0, () -> chain.step("repeat", arguments));
        parts.forEach(Runnable::run);
        body.labels.forEach(chain.labels::putIfAbsent);
    }

    private static void loops(Chain chain) {
        Object[] name = chain.data.oneIn(12) ? new Object[] {"outer"} : new Object[0];
        chain.step("where", chain.child().step("loops", name).step("is", test(chain, Content.NUMBER)));
    }
}
