package io.cairngraph.benchmarks.rivals;

import com.arcadedb.database.Database;
import com.arcadedb.database.RID;
import com.arcadedb.graph.Vertex.DIRECTION;
import com.arcadedb.graph.olap.GraphAlgorithms;
import com.arcadedb.graph.olap.GraphAnalyticalView;
import com.arcadedb.graph.olap.GraphAnalyticalViewBuilder;
import io.cairngraph.benchmarks.analytics.Analyst;
import io.cairngraph.benchmarks.analytics.Task;
import io.cairngraph.benchmarks.social.Contender;
import io.cairngraph.benchmarks.social.SocialGraph;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.DoubleStream;

/** ArcadeDB 26's kernels, called directly on the smallest view that serves them: edges alone, or with their weights. */
public final class ArcadeAnalyst implements Analyst {
    private static final String KNOWS = "knows";

    private final Database database;
    private final SocialGraph data;
    private final Map<Boolean, GraphAnalyticalView> views = new HashMap<>();
    private final Map<Integer, RID> starts = new HashMap<>();

    public ArcadeAnalyst(Contender contender, SocialGraph data) {
        this.database = ((ArcadeContender) contender).database();
        this.data = data;
    }

    @Override
    public void run(Task task, int turn) {
        compute(task, turn);
    }

    @Override
    public DoubleStream values(Task task) {
        Object result = compute(task, 0);
        DoubleStream values = result instanceof int[] whole
                ? Arrays.stream(whole).asDoubleStream()
                : Arrays.stream((double[]) result);
        return values.filter(value -> value >= 0 && value < Double.MAX_VALUE);
    }

    private Object compute(Task task, int turn) {
        GraphAnalyticalView view = views.computeIfAbsent(task == Task.SSSP, this::build);
        return switch (task) {
            case PAGE_RANK -> GraphAlgorithms.pageRank(view, 0.85, 20, KNOWS);
            case WCC -> GraphAlgorithms.connectedComponents(view, KNOWS);
            case BFS -> GraphAlgorithms.shortestPathAll(view, start(view, turn), DIRECTION.OUT, KNOWS);
            case PAIR ->
                new int[] {
                    GraphAlgorithms.shortestPath(view, start(view, turn), start(view, turn + 1), DIRECTION.OUT, KNOWS)
                };
            case LABEL_PROPAGATION -> GraphAlgorithms.labelPropagation(view, 10, KNOWS);
            case LCC -> GraphAlgorithms.localClusteringCoefficient(view, KNOWS);
            case SSSP -> GraphAlgorithms.dijkstraSingleSource(view, start(view, turn), "since", DIRECTION.OUT, KNOWS);
            default -> throw new IllegalArgumentException("ArcadeDB has no kernel for " + task);
        };
    }

    private GraphAnalyticalView build(boolean weighted) {
        GraphAnalyticalViewBuilder builder = GraphAnalyticalView.builder(database)
                .withVertexTypes("person")
                .withEdgeTypes(KNOWS)
                .withProperties("id")
                .skipPersistence();
        return (weighted ? builder.withEdgeProperties("since") : builder).build();
    }

    /** The database has no index, so the view's column of ids is read once for all turns. */
    private int start(GraphAnalyticalView view, int turn) {
        if (starts.isEmpty()) {
            for (int each = 0; each < SocialGraph.STARTS; each++) {
                starts.put(data.start(each), null);
            }
            for (int node = 0; node < view.getNodeCount(); node++) {
                starts.replace((Integer) view.getProperty(node, "id"), view.getRID(node));
            }
        }
        return view.getNodeId(starts.get(data.start(turn)));
    }
}
