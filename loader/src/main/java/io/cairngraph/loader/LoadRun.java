package io.cairngraph.loader;

import io.cairngraph.catalog.ElementKind;
import io.cairngraph.concurrent.Workers;
import io.cairngraph.engine.bulk.BulkLoad;
import io.cairngraph.engine.bulk.EdgeBatch;
import io.cairngraph.engine.bulk.RejectedException;
import io.cairngraph.engine.bulk.Value;
import io.cairngraph.loader.input.BadRow;
import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.Source;
import io.cairngraph.loader.input.Target;
import io.cairngraph.loader.input.TextType;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One load: feeds the sources to the engine, finds the ends of edges, and keeps the books. */
final class LoadRun implements Target {
    /** About how much of a load's time goes to reading, and not to writing the graph's files. */
    private static final double READING_SHARE = 0.6;

    private static final long PROGRESS_NANOSECONDS = 100_000_000;

    private final BulkLoad load;
    private final LoadOptions options;
    private final BadRows badRows;
    private final Progress progress;
    private final Map<String, Long> details = new LinkedHashMap<>();
    private final Set<String> notes;
    private long vertices;
    private long edges;
    private long work;
    private long worked;
    private long lastProgress = System.nanoTime();
    private boolean mergeRepeats;
    private boolean textIds;
    private boolean createEnds;

    /** How many rows have been taken one by one, and how many in all when the current source began. */
    private long taken;

    private long takenBefore;
    private Map<String, Long> vertexLabels = Map.of();
    private Map<String, Long> edgeLabels = Map.of();

    LoadRun(BulkLoad load, LoadOptions options, BadRows badRows, Progress progress, Collection<String> notes) {
        this.load = load;
        this.options = options;
        this.badRows = badRows;
        this.progress = progress;
        this.notes = new LinkedHashSet<>(notes);
    }

    void readAndCommit(List<Source> sources) throws IOException {
        work = sources.stream().mapToLong(Source::work).sum();
        for (Source source :
                sources.stream().sorted(Comparator.comparingInt(Source::rank)).toList()) {
            read(source, false);
        }
        boolean noVertices = vertices == 0 && badRows.count() == 0 && !load.hadVertices();
        for (Source source : sources) {
            createEnds = (options.is(LoadOption.CREATE_MISSING_VERTICES)
                            && source.missingEnds() != Source.MissingEnds.LEFT_TO_SOURCE)
                    || source.missingEnds() == Source.MissingEnds.CREATE
                    || (source.missingEnds() == Source.MissingEnds.CREATE_IF_NO_VERTICES && noVertices);
            read(source, true);
        }
        if (badRows.count() > 0 && allTaken() == 0) {
            throw badRows.allSkipped();
        }
        vertexLabels = load.added(ElementKind.VERTEX);
        edgeLabels = load.added(ElementKind.EDGE);
        // Before the commit: a load must not count as done while the rows that it left out are not safe.
        badRows.close();
        if (load.expiredRows() > 0) {
            details.put("rows past their label's TTL, which no query will see", load.expiredRows());
        }
        String activity = "writing " + LoadSummary.elements(vertices, allEdges());
        progress.update(READING_SHARE, activity);
        load.commit(fraction -> progress.update(READING_SHARE + (1 - READING_SHARE) * fraction, activity));
    }

    private void read(Source source, boolean edges) throws IOException {
        mergeRepeats = source.mergesRepeatedIds();
        textIds = source.hasTextIds() && options.get(LoadOption.ID_TYPE, IdType.AUTO) == IdType.AUTO;
        takenBefore = allTaken();
        try {
            if (edges) {
                source.readEdges(this);
            } else {
                source.readVertices(this);
            }
        } catch (LoadException later) {
            if (!badRows.isPending()) {
                throw later;
            }
        }
        if (badRows.isPending()) {
            throw badRows.refusal(allTaken() > takenBefore);
        }
    }

    private long allTaken() {
        return taken + load.batchedEdges();
    }

    private void stopIfSettled() {
        if (badRows.isPending() && allTaken() > takenBefore) {
            throw badRows.refusal(true);
        }
    }

    private @Nullable Object meant(ElementKind kind, @Nullable Object id) {
        return textIds && id != null ? load.asStored(kind, id) : id;
    }

    LoadSummary summary(Duration time) {
        List<String> lines = new ArrayList<>(notes);
        lines.addAll(badRows.notes());
        return new LoadSummary(
                vertices, allEdges(), badRows.count(), vertexLabels, edgeLabels, details, lines, badRows.first(), time);
    }

    @Override
    public BulkLoad.Outcome vertex(@Nullable Object id, List<String> labels, List<Value> values) {
        BulkLoad.Outcome outcome = load.vertex(meant(ElementKind.VERTEX, id), labels, values, mergeRepeats);
        vertices += added(outcome, "vertices");
        if (labels.size() > 1 && outcome != BulkLoad.Outcome.SKIPPED) {
            count("vertices with several labels");
        }
        taken++;
        stopIfSettled();
        return outcome;
    }

    @Override
    public int find(Object id) {
        return load.findEnd(id);
    }

    @Override
    public String labelOf(int vertex) {
        return load.labelOf(vertex);
    }

    @Override
    public List<String> vertexLabels() {
        return load.vertexLabels();
    }

    @Override
    public boolean vertexIfAbsent(Object id) {
        boolean absent = load.find(id) < 0;
        if (absent) {
            vertices += added(load.vertex(id, List.of(), List.of(), false), "vertices");
        }
        return absent;
    }

    @Override
    public void edge(@Nullable Object id, @Nullable String label, Object from, Object to, List<Value> values) {
        int source = end(from, RejectedException.FROM);
        int target = end(to, RejectedException.TO);
        edges += added(load.edge(meant(ElementKind.EDGE, id), label, source, target, values, mergeRepeats), "edges");
        taken++;
        stopIfSettled();
    }

    private int added(BulkLoad.Outcome outcome, String elements) {
        switch (outcome) {
            case ADDED -> {
                return 1;
            }
            case MERGED -> count("rows merged into earlier " + elements);
            case UPDATED -> count("existing " + elements + " updated");
            case SKIPPED -> count("existing " + elements + " skipped");
        }
        return 0;
    }

    private int end(Object id, String part) {
        int vertex = load.findEnd(id);
        if (vertex >= 0) {
            return vertex;
        }
        if (!createEnds) {
            throw new RejectedException(
                    part,
                    TextType.quote(id) + " matches no vertex. Load its vertex too, or pass --create-missing-vertices");
        }
        vertexIfAbsent(id);
        count("vertices made for the ends of edges");
        return load.find(id);
    }

    @Override
    public @Nullable Class<?> declaredClass(ElementKind kind, @Nullable String label, String key) {
        return load.declaredClass(kind, label, key);
    }

    @Override
    public boolean takesBatches() {
        return load.takesBatches();
    }

    @Override
    public EdgeBatch newBatch(int size) {
        return load.newBatch(size);
    }

    private long allEdges() {
        return edges + load.batchedEdges();
    }

    @Override
    public void reject(BadRow row) {
        badRows.add(row);
        count("bad rows skipped");
        stopIfSettled();
    }

    @Override
    public void judgeApart() {
        takenBefore = allTaken();
    }

    @Override
    public void note(String line) {
        notes.add(line);
    }

    @Override
    public void count(String things) {
        details.merge(things, 1L, Long::sum);
    }

    @Override
    public void worked(long bytes) {
        worked += bytes;
        Workers.checkCurrent();
        long now = System.nanoTime();
        if (now - lastProgress >= PROGRESS_NANOSECONDS) {
            lastProgress = now;
            progress.update(
                    READING_SHARE * Math.min(1, (double) worked / Math.max(1, work)),
                    "read " + LoadSummary.elements(vertices, allEdges()));
        }
    }
}
