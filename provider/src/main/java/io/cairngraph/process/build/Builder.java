package io.cairngraph.process.build;

import io.cairngraph.process.access.AccessPath;
import io.cairngraph.process.access.Expand;
import io.cairngraph.process.access.Frontier;
import io.cairngraph.process.access.Scan;
import io.cairngraph.process.exec.Aggregate;
import io.cairngraph.process.exec.Barrier;
import io.cairngraph.process.exec.ColumnScan;
import io.cairngraph.process.exec.Distinct;
import io.cairngraph.process.exec.Divisible;
import io.cairngraph.process.exec.Filter;
import io.cairngraph.process.exec.FlatMap;
import io.cairngraph.process.exec.Gather;
import io.cairngraph.process.exec.LateProjection;
import io.cairngraph.process.exec.Limit;
import io.cairngraph.process.exec.Loop;
import io.cairngraph.process.exec.MergeRows;
import io.cairngraph.process.exec.NestedLoop;
import io.cairngraph.process.exec.Opaque;
import io.cairngraph.process.exec.Projections;
import io.cairngraph.process.exec.Sort;
import io.cairngraph.process.exec.Subset;
import io.cairngraph.process.exec.Union;
import io.cairngraph.process.expr.Criteria;
import io.cairngraph.process.logical.Apply;
import io.cairngraph.process.logical.Branch;
import io.cairngraph.process.logical.Call;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.PathSearch;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Repeat;
import io.cairngraph.process.pattern.PatternJoin;
import io.cairngraph.process.pattern.ShortestPaths;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Operator;
import io.cairngraph.process.row.PlanBuilder;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Appends an operator for each node of a plan. For one thread; each worker builds its own copy of what it runs. */
final class Builder implements PlanBuilder {
    /** Null unless the operators are watched. */
    private @Nullable Report report;

    /** The scan that starts the whole pipeline, until the operator is built that ends its parts. */
    private @Nullable Divisible divisible;

    private Gather.@Nullable Copy divided;

    /** The projection just built, if the next node is a sort that can spare it rows. */
    private @Nullable LateProjection beforeSort;

    Builder(@Nullable Report report) {
        this.report = report;
    }

    @Override
    public void build(Plan plan, Layout layout) {
        Report parent = report;
        Report previous = null;
        for (int i = 0; i < plan.size(); ) {
            Node node = plan.nodes().get(i);
            if (node instanceof Node.Retain retain) {
                layout.retain(retain.kept());
                i++;
            } else if (node instanceof Node.Label label) {
                layout.label(label.names(), label.onMove());
                i++;
            } else if (parent == null) {
                i = append(plan, i, layout);
            } else {
                Report own = parent.addChild(previous);
                report = own;
                int end = append(plan, i, layout);
                report = parent;
                layout.operator = own.watch(plan.nodes().subList(i, end), layout);
                previous = own;
                i = end;
            }
        }
        // What a pattern builds once it runs is part of its own row.
        report = parent == null || parent.isRoot() ? null : parent;
    }

    @Override
    public boolean isWatched() {
        return report != null;
    }

    /** Returns the position of the next node that is left to build. */
    private int append(Plan plan, int position, Layout layout) {
        Node node = plan.nodes().get(position);
        if (node instanceof Node.Expand hop) {
            return expand(plan, position, hop, layout);
        } else if (node instanceof Node.Scan scan) {
            Operator found = noteAccess(Scan.append(layout, scan));
            divisible = scan.divisible() && found instanceof Divisible source ? source : divisible;
        } else if (node instanceof Pattern pattern) {
            Operator found = noteAccess(PatternJoin.append(layout, pattern));
            divisible = pattern.divisible() && found instanceof PatternJoin source ? source : divisible;
        } else if (node instanceof PathSearch search) {
            ShortestPaths.append(layout, search);
        } else if (node instanceof Node.Filter filter) {
            Filter.append(layout, Criteria.of(filter.criterion(), layout));
        } else if (node instanceof Node.Project project) {
            return project(plan, position, project.value(), layout);
        } else if (node instanceof Node.Unnest unnest) {
            FlatMap.append(layout, unnest);
        } else if (node instanceof Node.Aggregate aggregate) {
            divide(plan, position, Aggregate.append(layout, aggregate), layout.run);
        } else if (node instanceof Node.Sort sort) {
            LateProjection before = beforeSort;
            beforeSort = null;
            Sort sorted = Sort.append(layout, sort);
            if (before != null) {
                before.dropLosersOf(sorted, sort.keys().get(0).value());
            }
            divide(plan, position, sorted, layout.run);
        } else if (node instanceof Node.Limit limit) {
            Limit.append(layout, limit);
        } else if (node instanceof Node.Distinct distinct) {
            Distinct.append(layout, distinct);
        } else if (node instanceof Node.Merge merge) {
            MergeRows.append(layout, merge.demand());
        } else if (node instanceof Apply apply) {
            NestedLoop.append(layout, apply);
        } else if (node instanceof Branch branch) {
            Union.append(layout, branch);
        } else if (node instanceof Repeat repeat) {
            Loop.append(layout, repeat);
        } else if (node instanceof Node.Opaque opaque) {
            Opaque.append(layout, opaque);
        } else if (node instanceof Call call) {
            ColumnScan.append(layout, call);
        } else if (node instanceof Node.Barrier barrier) {
            Barrier.append(layout, barrier);
        } else if (node instanceof Node.Inject inject) {
            FlatMap.inject(layout, inject);
        } else if (node instanceof Node.UpdateSack update) {
            Projections.updateSack(layout, update);
        } else if (node instanceof Node.Tail tail) {
            Subset.tail(layout, tail.count());
        } else {
            Subset.sample(layout, (Node.Sample) node);
        }
        return position + 1;
    }

    /** A hop, with the merge after it if one operator can do both. */
    private int expand(Plan plan, int position, Node.Expand hop, Layout layout) {
        int next = skipRetains(plan, position + 1);
        if (plan.at(next) instanceof Node.Merge merge
                && merge.demand().all()
                && merge.demand().allowsMerging()
                && !hop.edges()
                && hop.lookup().filter().isEmpty()) {
            layout.retain(merge.demand().reads());
            if (layout.isBare()) {
                Frontier.append(layout, hop, merge.demand().repeats());
                int after = skipRetains(plan, next + 1);
                return plan.at(after) instanceof Node.Distinct distinct && distinct.isOfObject() ? after + 1 : next + 1;
            }
        }
        noteAccess(Expand.append(layout, hop));
        return position + 1;
    }

    /** A projection, with the filters after it if it makes a map that they or a sort may drop. */
    private int project(Plan plan, int position, Expr value, Layout layout) {
        List<Criterion> filters = new ArrayList<>(0);
        int next = skipRetains(plan, position + 1);
        boolean isMap = value instanceof Expr.MapOf map && !map.needsAll();
        while (isMap && plan.at(next) instanceof Node.Filter filter && LateProjection.allows(filter)) {
            filters.add(filter.criterion());
            next = skipRetains(plan, next + 1);
        }
        boolean isSorted = isMap
                && plan.at(next) instanceof Node.Sort sort
                && sort.limit() != Demand.ANY_NUMBER
                && LateProjection.allows(sort.keys().get(0));
        if ((filters.isEmpty() && !isSorted)
                || !value.traits().isPure()
                || layout.run.tuning.rewritesOff().contains("LateProjection")) {
            Projections.project(layout, value);
            return position + 1;
        }
        LateProjection projection = LateProjection.append(layout, (Expr.MapOf) value, filters);
        beforeSort = isSorted ? projection : null;
        for (Node node : plan.nodes().subList(position, next)) {
            if (node instanceof Node.Retain retain) {
                layout.retain(retain.kept());
            }
        }
        return next;
    }

    private static int skipRetains(Plan plan, int position) {
        return plan.at(position) instanceof Node.Retain ? skipRetains(plan, position + 1) : position;
    }

    private static boolean isDivisible(@Nullable Node first) {
        return (first instanceof Node.Scan scan && scan.divisible())
                || (first instanceof Pattern pattern && pattern.divisible());
    }

    private Operator noteAccess(Operator operator) {
        if (report != null && operator instanceof AccessPath path) {
            report.noteAccess(path);
        }
        return operator;
    }

    private void divide(Plan plan, int position, Gather<?> gather, Run run) {
        Divisible source = divisible;
        if (source == null || !isDivisible(plan.at(skipRetains(plan, 0)))) {
            return;
        }
        divisible = null;
        divided = new Gather.Copy(source, gather);
        Report own = report;
        if (!run.isWorker) {
            gather.divideAmong(source, () -> {
                Builder builder = new Builder(own == null ? null : own.addCopyOfSiblings());
                Layout.root(run.forWorker(builder), new Slot(Slot.Kind.VALUE)).append(plan.slice(0, position + 1));
                return Objects.requireNonNull(builder.divided);
            });
        }
    }
}
