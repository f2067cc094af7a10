package io.cairngraph.search.vector;

import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.codec.Fields;
import io.cairngraph.process.service.Arguments;
import io.cairngraph.search.index.Layout;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.KnnVectorsReader;
import org.apache.lucene.codecs.KnnVectorsWriter;
import org.apache.lucene.codecs.lucene912.Lucene912Codec;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SegmentReadState;
import org.apache.lucene.index.SegmentWriteState;
import org.jspecify.annotations.Nullable;

/** One vector for each element, in an HNSW graph. */
public final class VectorLayout implements Layout {
    static final String FIELD = "vector";

    private static final int MOST_DIMENSIONS = 4096;

    /** The squares of so many larger numbers would overflow a float. */
    private static final double LARGEST = 1e16;

    private final int dimensions;
    private final Metric metric;

    public VectorLayout(IndexDefinition index) {
        Fields options = new Fields(index.options());
        this.dimensions = options.get("dimensions", Integer.class);
        this.metric = Metric.valueOf(options.get("metric", String.class).toUpperCase(Locale.ROOT));
    }

    /** With their defaults. */
    public static Map<String, Object> complete(Map<String, Object> options) {
        Arguments given = new Arguments("a vector index", options, Set.of("dimensions", "metric"));
        long dimensions = given.whole("dimensions");
        if (dimensions < 1 || dimensions > MOST_DIMENSIONS) {
            throw given.invalid("dimensions", "from 1 to " + MOST_DIMENSIONS);
        }
        return Map.of(
                "dimensions",
                (int) dimensions,
                "metric",
                given.choice("metric", Metric.values(), Metric.COSINE).toString());
    }

    public Metric metric() {
        return metric;
    }

    /** Reads a list or an array of numbers, and throws {@link IllegalArgumentException} for any that does not fit. */
    public float[] read(Object value) {
        List<?> list = value instanceof List<?> items ? items : null;
        if (list == null && !value.getClass().isArray()) {
            throw new IllegalArgumentException("a vector is a list of numbers, but this is a "
                    + value.getClass().getSimpleName());
        }
        int length = list != null ? list.size() : Array.getLength(value);
        if (length != dimensions) {
            throw new IllegalArgumentException("it has " + length + " dimensions, and the index has " + dimensions);
        }
        float[] vector = new float[length];
        double squares = 0;
        for (int i = 0; i < length; i++) {
            vector[i] = value instanceof float[] floats
                    ? floats[i]
                    : number(list != null ? list.get(i) : Array.get(value, i), i);
            if (!(Math.abs(vector[i]) <= LARGEST)) {
                throw new IllegalArgumentException("it has " + vector[i] + " at position " + i
                        + (Float.isFinite(vector[i]) ? ", and the limit is " + LARGEST : ""));
            }
            squares += (double) vector[i] * vector[i];
        }
        if (metric == Metric.COSINE) {
            if (squares == 0) {
                throw new IllegalArgumentException("it is all zeros, and so has no cosine with any other");
            }
            double norm = Math.sqrt(squares);
            for (int i = 0; i < length; i++) {
                vector[i] = (float) (vector[i] / norm);
            }
        }
        return vector;
    }

    private static float number(@Nullable Object item, int position) {
        if (item instanceof Number number) {
            return number.floatValue();
        }
        throw new IllegalArgumentException("it has something other than a number at position " + position);
    }

    @Override
    public void addFields(Document document, List<List<Object>> values) {
        if (values.get(0).size() > 1) {
            throw new IllegalArgumentException("an element can have only one vector under a key");
        }
        document.add(new KnnFloatVectorField(FIELD, read(values.get(0).get(0)), metric.function()));
    }

    /** An overlay is read from end to end, so its graph is the cheapest that Lucene builds. */
    @Override
    public IndexWriterConfig newConfig(boolean overlay) {
        KnnVectorsFormat format =
                new Wide(overlay ? new Lucene99HnswVectorsFormat(2, 1) : new Lucene99HnswVectorsFormat());
        return new IndexWriterConfig().setCodec(new Lucene912Codec() {
            @Override
            public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
                return format;
            }
        });
    }

    /** Linking a vector into the graph costs about fifty times as much as laying it over. */
    @Override
    public int largestOverlay() {
        return 2048;
    }

    /** Lucene's own format, under its own name, without the limit of 1,024 dimensions. */
    private static final class Wide extends KnnVectorsFormat {
        private final KnnVectorsFormat format;

        Wide(KnnVectorsFormat format) {
            super(format.getName());
            this.format = format;
        }

        @Override
        public KnnVectorsWriter fieldsWriter(SegmentWriteState state) throws IOException {
            return format.fieldsWriter(state);
        }

        @Override
        public KnnVectorsReader fieldsReader(SegmentReadState state) throws IOException {
            return format.fieldsReader(state);
        }

        @Override
        public int getMaxDimensions(String field) {
            return MOST_DIMENSIONS;
        }
    }
}
