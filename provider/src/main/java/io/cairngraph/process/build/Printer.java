package io.cairngraph.process.build;

import io.cairngraph.process.logical.Apply;
import io.cairngraph.process.logical.Branch;
import io.cairngraph.process.logical.Call;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.PathSearch;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.logical.Reducer;
import io.cairngraph.process.logical.Repeat;
import io.cairngraph.process.logical.SortKey;
import io.cairngraph.process.row.Run;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.tinkerpop.gremlin.structure.Direction;

/** Names nodes by the steps that a user would write for them. A child's own steps have their own lines, and stand here as dots. */
final class Printer {
    private static final int LONGEST_VALUE = 60;

    private final Run run;

    Printer(Run run) {
        this.run = run;
    }

    String steps(List<Node> nodes) {
        List<String> names =
                nodes.stream().map(this::step).filter(name -> !name.isEmpty()).toList();
        return names.isEmpty() ? "barrier()" : String.join(".", names);
    }

    private String step(Node node) {
        if (node instanceof Node.Scan scan) {
            return (scan.edges() ? "E(" : "V(") + (scan.ids() < 0 ? "" : parameter(scan.ids())) + ")"
                    + filters(scan.lookup().filter());
        }
        if (node instanceof Node.Expand hop) {
            return call(lowerCase(hop.direction()) + (hop.edges() ? "E" : ""), hop.labels())
                    + filters(hop.lookup().filter());
        }
        if (node instanceof Node.Filter filter) {
            return test(filter.criterion());
        }
        if (node instanceof Node.Project project) {
            return value(project.value());
        }
        if (node instanceof Node.Unnest unnest) {
            return switch (unnest.kind()) {
                case VALUES, PROPERTIES -> call(lowerCase(unnest.kind()), unnest.keys());
                case ENDS -> "bothV()";
                case ITEMS -> "unfold()";
            };
        }
        if (node instanceof Node.Aggregate aggregate) {
            return reducer(aggregate.reducer());
        }
        if (node instanceof Node.Sort sort) {
            return "order()" + keys(sort.keys());
        }
        if (node instanceof Node.Limit limit) {
            return limit.high() == Demand.ANY_NUMBER
                    ? "skip(" + limit.low() + ")"
                    : limit.low() == 0
                            ? "limit(" + limit.high() + ")"
                            : "range(" + limit.low() + ", " + limit.high() + ")";
        }
        if (node instanceof Node.Distinct distinct) {
            return "dedup()" + by(distinct.keys());
        }
        if (node instanceof Node.Barrier barrier) {
            String name = barrier.sideEffect();
            if (barrier.groups() != null) {
                return "group('" + name + "').by(" + modulator(barrier.groups().key()) + ").by(...)";
            }
            return name == null
                    ? "barrier()"
                    : call(barrier.counts() ? "groupCount" : "aggregate", List.of(name)) + by(List.of(barrier.value()));
        }
        return other(node);
    }

    private String other(Node node) {
        if (node instanceof Apply apply) {
            return switch (apply.mode()) {
                case FLAT_MAP -> apply.children().size() > 1 ? "coalesce(...)" : "flatMap(...)";
                case LOCAL, OPTIONAL -> lowerCase(apply.mode()) + "(...)";
                case SIDE_EFFECT -> "sideEffect(...)";
            };
        }
        if (node instanceof Pattern pattern) {
            return steps(pattern.written().nodes());
        }
        if (node instanceof PathSearch search) {
            return "shortest paths of "
                    + other(search.loop()).replace("...", step(search.move().hop()))
                    + (search.wanted().equals(Criterion.ALWAYS) ? "" : "." + test(search.wanted()));
        }
        if (node instanceof Branch branch) {
            return branch.choice() == null ? "union(...)" : "choose(...)";
        }
        if (node instanceof Repeat loop) {
            String emit = loop.emit().equals(Criterion.NEVER)
                    ? ""
                    : loop.emit().equals(Criterion.ALWAYS) ? ".emit()" : ".emit(" + test(loop.emit()) + ")";
            String until = loop.until().equals(Criterion.NEVER)
                    ? ""
                    : loop.until() instanceof Criterion.Times
                            ? "." + test(loop.until())
                            : ".until(" + test(loop.until()) + ")";
            return "repeat(...)" + emit + until;
        }
        if (node instanceof Call call) {
            return call(
                            "call",
                            List.of(run.parameter(call.parameter(), Call.Invocation.class)
                                    .name()))
                    + (call.valueTest().equals(Criterion.ALWAYS) ? "" : ".where(...)")
                    + (call.output() == Call.Output.VERTEX || call.output() == Call.Output.VALUE
                            ? "." + call("select", List.of(lowerCase(call.output())))
                            : "");
        }
        if (node instanceof Node.Opaque opaque) {
            return parameter(opaque.parameter());
        }
        if (node instanceof Node.UpdateSack update) {
            return "sack(" + update.operator() + ")" + by(List.of(update.operand()));
        }
        if (node instanceof Node.Tail tail) {
            return "tail(" + tail.count() + ")";
        }
        return node instanceof Node.Sample sample
                ? "sample(" + sample.count() + ")" + (sample.weight() == null ? "" : by(List.of(sample.weight())))
                : node instanceof Node.Inject ? "inject(...)" : "";
    }

    String filters(List<Criterion> criteria) {
        return criteria.stream().map(criterion -> "." + test(criterion)).collect(Collectors.joining());
    }

    private String test(Criterion criterion) {
        if (criterion instanceof Criterion.Has has) {
            String predicate = parameter(has.predicate().parameter());
            return has.isOfProperty()
                    ? "has('" + has.key() + "', " + predicate + ")"
                    : (has.key().equals(Criterion.Has.ID) ? "hasId(" : "hasLabel(") + predicate + ")";
        }
        if (criterion instanceof Criterion.Is is) {
            return is.predicate() == null
                    ? "where(" + value(is.value()) + ")"
                    : "is(" + parameter(is.predicate().parameter()) + ")";
        }
        if (criterion instanceof Criterion.Compare compare) {
            String test = compare.test().getPredicateName() + "(" + value(compare.right()) + ")";
            return "where(" + (compare.left() instanceof Expr.Current ? "" : value(compare.left()) + ", ")
                    + (compare.negated() ? "not(" + test + ")" : test) + ")";
        }
        if (criterion instanceof Criterion.And || criterion instanceof Criterion.Or) {
            List<Criterion> parts =
                    criterion instanceof Criterion.And all ? all.parts() : ((Criterion.Or) criterion).parts();
            String name = criterion instanceof Criterion.And ? "and(" : parts.isEmpty() ? "discard(" : "or(";
            return parts.stream().map(this::test).collect(Collectors.joining(", ", name, ")"));
        }
        if (criterion instanceof Criterion.Not not) {
            return "not(" + (not.criterion() instanceof Criterion.Exists ? "..." : test(not.criterion())) + ")";
        }
        if (criterion instanceof Criterion.SimplePath path) {
            return (path.simple() ? "simplePath()" : "cyclicPath()")
                    + by(path.path().modulators());
        }
        if (criterion instanceof Criterion.SameAs same) {
            return "where(eq(" + value(same.other()) + "))";
        }
        return criterion instanceof Criterion.Times times ? "times(" + times.rounds() + ")" : "where(...)";
    }

    private String value(Expr expr) {
        if (expr instanceof Expr.Property property) {
            return call("values", List.of(property.key()));
        }
        if (expr instanceof Expr.Token token) {
            return token.token() + "()";
        }
        if (expr instanceof Expr.End end) {
            return end.direction() == Direction.BOTH ? "otherV()" : lowerCase(end.direction()) + "V()";
        }
        if (expr instanceof Expr.PropertyMap map) {
            return call(map.form() == Expr.PropertyMap.Form.ELEMENT_MAP ? "elementMap" : "valueMap", map.keys());
        }
        if (expr instanceof Expr.On on) {
            return value(on.subject()) + by(List.of(on.modulator()));
        }
        if (expr instanceof Expr.MapOf map) {
            return call(map.needsAll() ? "select" : "project", map.names());
        }
        if (expr instanceof Expr.Bindings map) {
            return call("select", map.names());
        }
        if (expr instanceof Expr.PathOf path) {
            return "path()" + by(path.modulators());
        }
        if (expr instanceof Expr.Sorted sorted) {
            return "order(local)" + keys(sorted.keys());
        }
        if (expr instanceof Expr.Equation equation) {
            return call("math", List.of(equation.text()));
        }
        if (expr instanceof Expr.Format format) {
            return call("format", List.of(String.join("%{...}", format.texts())));
        }
        if (expr instanceof Expr.Function function) {
            return (function.subject() instanceof Expr.Current ? "" : value(function.subject()) + ".")
                    + parameter(function.parameter());
        }
        if (expr instanceof Expr.Constant constant) {
            return "constant(" + parameter(constant.parameter()) + ")";
        }
        return expr instanceof Expr.ColumnOf column ? "select(" + column.column() + ")" : named(expr);
    }

    private static String named(Expr expr) {
        String name = expr instanceof Expr.Label label
                ? label.name()
                : expr instanceof Expr.PathLabel label ? label.name() : null;
        name = expr instanceof Expr.Entry entry
                ? entry.key()
                : expr instanceof Expr.Required required ? required.name() : name;
        name = expr instanceof Expr.SideEffect effect ? effect.name() : name;
        if (name != null) {
            return call("select", List.of(name));
        }
        if (expr instanceof Expr.Size || expr instanceof Expr.First) {
            return expr instanceof Expr.Size ? "count(local)" : "map(...)";
        }
        return expr instanceof Expr.Loops ? "loops()" : expr instanceof Expr.Sack ? "sack()" : "identity()";
    }

    private String reducer(Reducer reducer) {
        if (reducer instanceof Reducer.Group group) {
            boolean counts =
                    group.values() == Reducer.Simple.COUNT && group.members().size() == 0;
            return counts
                    ? "groupCount()" + by(List.of(group.key()))
                    : "group().by(" + modulator(group.key()) + ").by(...)";
        }
        if (reducer instanceof Reducer.Fold fold) {
            return "fold(" + parameter(fold.seed()) + ", " + fold.operator() + ")";
        }
        return reducer instanceof Reducer.Tree tree
                ? "tree()" + by(tree.modulators())
                : lowerCase((Reducer.Simple) reducer) + "()";
    }

    private String keys(List<SortKey> keys) {
        return keys.stream()
                .map(key -> ".by(" + modulator(key.value()) + (key.descending() ? ", desc)" : ")"))
                .collect(Collectors.joining());
    }

    private String by(List<Expr> modulators) {
        return modulators.equals(List.of(Expr.CURRENT))
                ? ""
                : modulators.stream()
                        .map(each -> ".by(" + modulator(each) + ")")
                        .collect(Collectors.joining());
    }

    private String modulator(Expr expr) {
        return expr instanceof Expr.Property property
                ? "'" + property.key() + "'"
                : expr instanceof Expr.First ? "..." : value(expr);
    }

    private static String call(String step, List<String> names) {
        return names.stream().map(name -> "'" + name + "'").collect(Collectors.joining(", ", step + "(", ")"));
    }

    private String parameter(int number) {
        return StringUtils.abbreviate(String.valueOf(run.parameter(number)), LONGEST_VALUE);
    }

    private static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
