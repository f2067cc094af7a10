package io.cairngraph.loader;

/** The formats that a graph can be written in. */
public enum ExportFormat {
    /** A folder of files. */
    NEPTUNE_CSV,
    /** The only one that holds meta-properties. */
    GRAPHSON,
    GRAPHML,
    /** A folder of files. */
    PARQUET
}
