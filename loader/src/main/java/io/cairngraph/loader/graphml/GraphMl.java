package io.cairngraph.loader.graphml;

/** The names that the reader and the writer share. */
final class GraphMl {
    static final String NAMESPACE = "http://graphml.graphdrawing.org/xmlns";
    /** TinkerPop's keys for labels. */
    static final String VERTEX_LABEL = "labelV";

    static final String EDGE_LABEL = "labelE";

    /** Of the attributes, ignored by other readers, that give the types that GraphML lacks. */
    static final String CAIRN_NAMESPACE = "urn:cairn:graphml";

    /** On a key, the type that its text has; on a node or edge, that of its id. */
    static final String TYPE = "type";
    /** The type of a key whose values are GraphSON. */
    static final String GRAPHSON = "graphson";
    /** The type of a key whose values are labels. Without any such key, labels are found by the key's name. */
    static final String LABEL = "label";

    private GraphMl() {}
}
