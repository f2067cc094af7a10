package io.cairngraph.benchmarks.analytics;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Operation;
import io.cairngraph.benchmarks.harness.Timer;
import io.cairngraph.benchmarks.social.Contender;
import io.cairngraph.benchmarks.social.Contenders;
import io.cairngraph.benchmarks.social.Row;
import io.cairngraph.benchmarks.social.SocialGraph;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Runs in the engine's JVM. Arguments: engine, folder, people, seconds, and the tasks; with none, it loads the folder. */
public final class AnalystRunner {
    private static final MathContext DIGITS = new MathContext(8);

    private AnalystRunner() {}

    public static void main(String[] arguments) throws Exception {
        Engine engine = Engine.valueOf(arguments[0]);
        Path folder = Path.of(arguments[1]);
        SocialGraph data = new SocialGraph(Integer.parseInt(arguments[2]));
        double seconds = Double.parseDouble(arguments[3]);
        List<Task> tasks = Stream.of(arguments).skip(4).map(Task::valueOf).toList();
        Contender contender = Contenders.open(engine, folder, data);
        if (tasks.isEmpty()) {
            contender.operation(Row.BULK_LOAD).orElseThrow().run(0);
        }
        Analyst analyst = Class.forName("io.cairngraph.benchmarks."
                        + (engine == Engine.ARCADEDB ? "rivals.ArcadeAnalyst" : "analytics.GremlinAnalyst"))
                .asSubclass(Analyst.class)
                .getConstructor(Contender.class, SocialGraph.class)
                .newInstance(contender, data);
        for (Task task : tasks) {
            measure(analyst, task, seconds, engine.usesDisk() && (task == tasks.get(0) || task == Task.SSSP));
            if (engine == Engine.CAIRN && task.hasManyRows()) {
                measureEndings((GremlinAnalyst) analyst, task, seconds);
            }
        }
        contender.close();
        System.exit(0);
    }

    private static void measure(Analyst analyst, Task task, double seconds, boolean cold) throws Exception {
        Operation operation = turn -> {
            analyst.run(task, turn);
            return List.of();
        };
        if (cold) {
            Timer.once(task.cold(), operation).report();
        }
        double time =
                Timer.measure(task.toString(), seconds, 1, false, operation).value();
        new Measurement(task.toString(), time, answer(analyst, task)).report();
    }

    private static void measureEndings(GremlinAnalyst analyst, Task task, double seconds) throws Exception {
        for (Ending ending : Ending.values()) {
            Timer.measure(ending.of(task), seconds, 1, true, turn -> analyst.run(task, turn, ending))
                    .report();
        }
        analyst.checkEndings(task);
    }

    /** Empty where engines may rightly differ: they break ties among labels by ids or positions of their own. */
    private static String answer(Analyst analyst, Task task) {
        if (task.rival() == Engine.CAIRN || task == Task.LABEL_PROPAGATION || task == Task.PEER_PRESSURE_STEP) {
            return "";
        }
        double[] values = analyst.values(task).toArray();
        if (task == Task.WCC) {
            return Arrays.stream(values).distinct().count() + " groups";
        }
        double squares = Arrays.stream(values).map(value -> value * value).sum();
        return values.length + " values, whose squares sum to " + new BigDecimal(squares, DIGITS).stripTrailingZeros();
    }
}
