package io.cairngraph.process;

import io.cairngraph.process.Gremlin.Call;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;

/** A random traversal while it grows: its steps so far, what flows out of them, and what they may refer to. */
final class Chain {
    enum Kind {
        VERTEX,
        EDGE,
        PROPERTY,
        NUMBER,
        TEXT,
        DATE,
        ANY,
        LIST,
        PATH,
        MAP,
        ENTRY
    }

    /** @param parts a list's or a path's items; a map's or an entry's keys and values; a property's owner */
    record Content(Kind kind, List<Content> parts, Map<String, Content> fields) {
        static final Content VERTEX = of(Kind.VERTEX);
        static final Content EDGE = of(Kind.EDGE);
        static final Content NUMBER = of(Kind.NUMBER);
        static final Content TEXT = of(Kind.TEXT);
        static final Content DATE = of(Kind.DATE);
        static final Content ANY = of(Kind.ANY);

        static Content of(Kind kind, Content... parts) {
            return new Content(kind, List.of(parts), Map.of());
        }

        static Content row(Map<String, Content> fields) {
            return new Content(Kind.MAP, List.of(TEXT, common(fields.values())), new TreeMap<>(fields));
        }

        static Content common(Collection<Content> types) {
            return Set.copyOf(types).size() == 1 ? types.iterator().next() : ANY;
        }

        static Content ofKey(String key) {
            return key.equals("s") ? TEXT : key.equals("any") ? ANY : NUMBER;
        }

        Content part(int index) {
            return parts.get(index);
        }
    }

    /** One way to go on. */
    record Rule(int weight, Predicate<Chain> applies, Consumer<Chain> add) {}

    /** What a whole traversal and its children share. */
    static final class Shared {
        final Map<String, Content> sideEffects = new TreeMap<>();
        final List<Rule> rules;
        boolean sack;

        Shared(List<Rule> rules) {
            this.rules = rules;
        }
    }

    private static final int DEEPEST = 3;

    final RandomData data;
    final Shared shared;
    final Map<String, Content> labels = new TreeMap<>();
    Content type;
    boolean inLoop;

    /** TinkerPop refuses a reducing step there. */
    boolean isLoopBody;

    private final List<Call> steps = new ArrayList<>();
    private int depth;

    Chain(RandomData data, Shared shared, Content type) {
        this.data = data;
        this.shared = shared;
        this.type = type;
    }

    Chain step(String name, Object... arguments) {
        Object[] built = arguments.clone();
        Arrays.setAll(built, i -> built[i] instanceof Chain child ? child.gremlin() : built[i]);
        steps.add(Call.of(name, built));
        return this;
    }

    Chain gives(Content next) {
        type = next;
        return this;
    }

    /** After a reducing step, which forgets the labels. */
    Chain reducesTo(Content next) {
        labels.clear();
        return gives(next);
    }

    Chain as(String label) {
        labels.put(label, type);
        return step("as", label);
    }

    boolean is(Kind... kinds) {
        return Arrays.asList(kinds).contains(type.kind());
    }

    boolean isElement() {
        return is(Kind.VERTEX, Kind.EDGE);
    }

    boolean mayNest() {
        return depth < DEEPEST;
    }

    boolean isEmpty() {
        return steps.isEmpty();
    }

    /** An empty child that starts where this chain is. */
    Chain child() {
        return child(type);
    }

    Chain child(Content start) {
        Chain child = new Chain(data, shared, start);
        child.labels.putAll(labels);
        child.inLoop = inLoop;
        child.depth = depth + 1;
        return child;
    }

    Chain randomChild() {
        return child().grow(1 + data.below(depth == 0 ? 3 : 2));
    }

    Chain grow(int count) {
        int total = shared.rules.stream().mapToInt(Rule::weight).sum();
        for (int added = 0; added < count; ) {
            int draw = data.below(total);
            for (Rule rule : shared.rules) {
                draw -= rule.weight();
                if (draw < 0) {
                    if (rule.applies().test(this)) {
                        rule.add().accept(this);
                        added++;
                    }
                    break;
                }
            }
        }
        return this;
    }

    /** Adds steps that lead to a vertex, an edge, a number or a text. Any other type is left as it is. */
    Chain leadTo(Content target) {
        if (type.equals(target)) {
            return this;
        }
        switch (target.kind()) {
            case VERTEX -> {
                if (is(Kind.EDGE)) {
                    step(pick("inV", "outV"));
                } else {
                    step("V", data.vertexId());
                }
            }
            case EDGE -> leadTo(Content.VERTEX).step(pick("outE", "inE"));
            case NUMBER -> {
                if (isElement()) {
                    step("values", pick("i", "n"));
                } else if (is(Kind.LIST, Kind.PATH, Kind.MAP)) {
                    step("count", Scope.local);
                } else {
                    step("constant", data.below(4));
                }
            }
            case TEXT -> step(isElement() ? "label" : "asString");
            default -> {
                return this;
            }
        }
        return gives(target);
    }

    @SafeVarargs
    final <E> E pick(E... choices) {
        return choices[data.below(choices.length)];
    }

    String anyOf(Map<String, Content> names) {
        return data.of(List.copyOf(names.keySet()));
    }

    Gremlin gremlin() {
        return steps.isEmpty() ? Gremlin.of(Call.of("identity")) : new Gremlin(List.of(), List.copyOf(steps));
    }
}
