package io.cairngraph.benchmarks.social;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.Figures;
import java.awt.Color;
import java.awt.Font;
import java.awt.geom.Ellipse2D;
import java.io.IOException;
import java.nio.file.Path;
import java.text.NumberFormat;
import java.util.List;
import java.util.Locale;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.renderer.category.LineAndShapeRenderer;
import org.jfree.data.category.DefaultCategoryDataset;

/** A dot for each engine on each timed row, on a logarithmic axis. */
final class Chart {
    /** By engine, from a palette that colour-blind readers can tell apart. */
    private static final int[] COLOURS = {0x000000, 0xE69F00, 0x56B4E9, 0x009E73, 0xD55E00, 0xCC79A7};

    private static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 14);

    private Chart() {}

    static void draw(Figures figures, List<Row> rows, Path file) throws IOException {
        DefaultCategoryDataset times = new DefaultCategoryDataset();
        LineAndShapeRenderer dots = new LineAndShapeRenderer(false, true);
        for (Engine engine : figures.engines()) {
            int series = times.getRowCount();
            dots.setSeriesPaint(
                    series, new Color(COLOURS[List.of(Engine.values()).indexOf(engine)]));
            double radius = engine == Engine.CAIRN ? 7 : 5;
            dots.setSeriesShape(series, new Ellipse2D.Double(-radius, -radius, 2 * radius, 2 * radius));
            for (Row row : rows) {
                if (row != Row.SIZE) {
                    Double time = figures.get(engine, row)
                            .filter(measurement -> Comparison.competes(engine, row))
                            .map(measurement -> measurement.value())
                            .orElse(null);
                    times.addValue(time, engine.title(), row.title());
                }
            }
        }

        LogAxis microseconds = new LogAxis("microseconds; further left is faster");
        microseconds.setTickUnit(new NumberTickUnit(1));
        microseconds.setNumberFormatOverride(NumberFormat.getInstance(Locale.ROOT));
        microseconds.setLabelFont(FONT);
        microseconds.setTickLabelFont(FONT);
        CategoryAxis work = new CategoryAxis();
        work.setMaximumCategoryLabelWidthRatio(0.5f);
        work.setTickLabelFont(FONT);
        work.setLowerMargin(0.01);
        work.setUpperMargin(0.01);
        CategoryPlot plot = new CategoryPlot(times, work, microseconds, dots);
        plot.setOrientation(PlotOrientation.HORIZONTAL);
        plot.setDomainGridlinesVisible(true);
        JFreeChart chart = new JFreeChart(plot);
        chart.setBackgroundPaint(Color.WHITE);
        chart.getLegend().setItemFont(FONT);
        ChartUtils.saveChartAsPNG(file.toFile(), chart, 1100, 120 + 26 * rows.size());
    }
}
