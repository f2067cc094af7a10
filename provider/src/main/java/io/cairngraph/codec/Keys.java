package io.cairngraph.codec;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Builds and takes apart the keys of one space. A vid is its eight bytes read as a big-endian number, which for Cairn's
 * own vertices is the ordinal.
 */
public final class Keys {
    public static final int TAG = 1;
    public static final int EDGE = 2;
    public static final int INDEX = 3;
    public static final int SYSTEM = 4;
    public static final int VARIABLE = 6;
    public static final int VERTEX_ID = 16;
    public static final int EDGE_ID = 17;
    public static final int EDGE_SOURCE = 18;
    public static final int OCCURRENCE = 19;
    public static final int CATALOG = 20;
    public static final int FEED = 21;

    /** A kind of system key: one of {@link Counters}. */
    public static final int COUNTER = 16;
    /** A kind of system key: a background job. */
    public static final int JOB = 17;
    /** A kind of system key: a vertex that was dropped, and whose many edges are still being removed. */
    public static final int CONDEMNED = 18;
    /** A kind of system key: the commit up to which the change feed has been discarded. */
    public static final int FEED_FLOOR = 19;

    /** A kind of system key: the latest time by which readers have judged expiry. */
    public static final int CLOCK = 20;

    /** A kind of system key: an epoch, under the number of its first commit. */
    public static final int EPOCH = 24;

    /** A kind of system key: a request to cancel a job, for whichever process runs or resumes it. */
    public static final int JOB_CANCELLED = 31;

    public static final int ITEM_LENGTH = 4;
    public static final int VID_LENGTH = 8;
    /** The bytes that all of one vertex's keys of one type share. */
    public static final int VERTEX_PREFIX_LENGTH = ITEM_LENGTH + VID_LENGTH;
    /** Where the values start in an index entry. */
    public static final int INDEX_PREFIX_LENGTH = ITEM_LENGTH + 4;

    public static final int EDGE_LOCATOR_LENGTH = 24;

    private final int partitions;

    public Keys(int partitions) {
        this.partitions = partitions;
    }

    public int partitions() {
        return partitions;
    }

    /** NebulaGraph's rule for an eight-byte vid. Partitions count from 1; 0 holds what belongs to the whole space. */
    public int partitionOf(long vid) {
        return partitions == 1 ? 1 : (int) Long.remainderUnsigned(Long.reverseBytes(vid), partitions) + 1;
    }

    /** Starts a key that will be {@code length} bytes long. */
    public static Bytes item(int partition, int type, int length) {
        return new Bytes(length).putIntLittle(partition << 8 | type);
    }

    /** What every key of a type starts with, in whichever partition. */
    public static byte[] typePrefix(int type) {
        return new byte[] {(byte) type};
    }

    public static byte[] vertexPrefix(int partition, int type, long vid) {
        return item(partition, type, VERTEX_PREFIX_LENGTH).putLongBig(vid).finish();
    }

    public byte[] vertexPrefix(int type, long vid) {
        return vertexPrefix(partitionOf(vid), type, vid);
    }

    public static byte[] tag(int partition, long vid, int tagId) {
        return item(partition, TAG, 16).putLongBig(vid).putIntLittle(tagId).finish();
    }

    public byte[] tag(long vid, int tagId) {
        return tag(partitionOf(vid), vid, tagId);
    }

    /** One copy of an edge: {@code type} is positive at its source and negative at its target. */
    public static byte[] edge(int partition, long vid, int type, long rank, long otherVid) {
        return item(partition, EDGE, 33)
                .putLongBig(vid)
                .putIntLittle(type)
                .putSortable(rank)
                .putLongBig(otherVid)
                .put(1)
                .finish();
    }

    public byte[] edge(long vid, int type, long rank, long otherVid) {
        return edge(partitionOf(vid), vid, type, rank, otherVid);
    }

    public byte[] outCopy(EdgeKey edge) {
        return edge(edge.source(), edge.type(), edge.rank(), edge.target());
    }

    public byte[] inCopy(EdgeKey edge) {
        return edge(edge.target(), -edge.type(), edge.rank(), edge.source());
    }

    public byte[] edgePrefix(long vid, int type) {
        return item(partitionOf(vid), EDGE, 16)
                .putLongBig(vid)
                .putIntLittle(type)
                .finish();
    }

    /** Says that a vertex may have out-edges of a type, so that one label's edges are found without reading the rest. */
    public static byte[] edgeSource(int partition, int type, long vid) {
        return item(partition, EDGE_SOURCE, 16)
                .putIntLittle(type)
                .putLongBig(vid)
                .finish();
    }

    public byte[] edgeSource(int type, long vid) {
        return edgeSource(partitionOf(vid), type, vid);
    }

    public static int vertexOfEdgeSource(byte[] key) {
        return (int) Bytes.longBig(key, ITEM_LENGTH + 4);
    }

    public byte[] occurrence(long vid, long sequence, int keyId) {
        return item(partitionOf(vid), OCCURRENCE, 24)
                .putLongBig(vid)
                .putLongBig(sequence)
                .putIntBig(keyId)
                .finish();
    }

    /** The row that finds an element by its supplied id; {@code type} is {@link #VERTEX_ID} or {@link #EDGE_ID}. */
    public byte[] suppliedId(int type, Object id) {
        byte[] bytes = Sortable.encode(id);
        return item(Math.floorMod(Arrays.hashCode(bytes), partitions) + 1, type, ITEM_LENGTH + bytes.length)
                .put(bytes)
                .finish();
    }

    /** The value of a vertex's id row. */
    public static byte[] vertexIdValue(int vertex) {
        return new Bytes(8).putLongBig(vertex).finish();
    }

    public static int vertexOfIdValue(byte[] value) {
        return (int) Bytes.longBig(value, 0);
    }

    /** The value of an edge's id row. */
    public static byte[] edgeIdValue(EdgeKey edge) {
        return putLocator(new Bytes(28).putIntLittle(edge.type()), edge).finish();
    }

    public static EdgeKey edgeOfIdValue(byte[] value) {
        return edgeOfEntry(value, Bytes.intLittle(value, 0));
    }

    /** An index entry up to and including {@code values}, which may be any prefix of its sortable values. */
    public static byte[] indexPrefix(int partition, int indexId, byte[] values) {
        return indexHead(partition, indexId, values, 0).finish();
    }

    public byte[] vertexEntry(int indexId, byte[] values, int vertex) {
        return indexHead(partitionOf(vertex), indexId, values, VID_LENGTH)
                .putLongBig(vertex)
                .finish();
    }

    /** An edge's index entry, kept in the partition of {@code home}. */
    public byte[] edgeEntry(int indexId, byte[] values, int home, EdgeKey edge) {
        return putLocator(indexHead(partitionOf(home), indexId, values, EDGE_LOCATOR_LENGTH), edge)
                .finish();
    }

    private static Bytes indexHead(int partition, int indexId, byte[] values, int locatorLength) {
        return item(partition, INDEX, INDEX_PREFIX_LENGTH + values.length + locatorLength)
                .putIntLittle(indexId)
                .put(values);
    }

    private static Bytes putLocator(Bytes bytes, EdgeKey edge) {
        return bytes.putLongBig(edge.source()).putSortable(edge.rank()).putLongBig(edge.target());
    }

    public static int vertexOfEntry(byte[] entry) {
        return (int) Bytes.longBig(entry, entry.length - VID_LENGTH);
    }

    public static EdgeKey edgeOfEntry(byte[] entry, int type) {
        int at = entry.length - EDGE_LOCATOR_LENGTH;
        return new EdgeKey((int) Bytes.longBig(entry, at), type, Bytes.longBig(entry, at + 8) ^ Long.MIN_VALUE, (int)
                Bytes.longBig(entry, at + 16));
    }

    public static byte[] variable(String name) {
        return item(0, VARIABLE, 32).put(Values.utf8(name)).finish();
    }

    public static String variableName(byte[] key, int length) {
        return new String(key, ITEM_LENGTH, length - ITEM_LENGTH, StandardCharsets.UTF_8);
    }

    /** The key of one of {@link Counters}. */
    public static byte[] counter(long counter) {
        return system(COUNTER, counter);
    }

    public static byte[] system(int kind, long id) {
        return item(0, SYSTEM, 16).putIntLittle(kind).putLongBig(id).finish();
    }

    public static byte[] systemPrefix(int kind) {
        return item(0, SYSTEM, 8).putIntLittle(kind).finish();
    }

    public static long systemId(byte[] key) {
        return Bytes.longBig(key, ITEM_LENGTH + 4);
    }

    /** One of the records that a commit adds to the change feed. */
    public static byte[] feed(long commit, int record) {
        return item(0, FEED, 16).putLongBig(commit).putIntBig(record).finish();
    }

    public static long feedCommit(byte[] key) {
        return Bytes.longBig(key, ITEM_LENGTH);
    }

    public static int feedRecord(byte[] key) {
        return Bytes.intBig(key, ITEM_LENGTH + 8);
    }

    public static byte[] catalog(int kind, int id, int subId) {
        return item(0, CATALOG, 13).put(kind).putIntBig(id).putIntBig(subId).finish();
    }

    public static int catalogKind(byte[] key) {
        return key[ITEM_LENGTH];
    }

    public static int catalogId(byte[] key) {
        return Bytes.intBig(key, ITEM_LENGTH + 1);
    }

    public static int catalogSubId(byte[] key) {
        return Bytes.intBig(key, ITEM_LENGTH + 5);
    }

    public static int type(byte[] key) {
        return key[0] & 0xff;
    }

    public static int partition(byte[] key) {
        return Bytes.intLittle(key, 0) >>> 8;
    }

    /** The ordinal of the vertex that owns a tag, edge or occurrence key. */
    public static int vertex(byte[] key) {
        return (int) Bytes.longBig(key, ITEM_LENGTH);
    }

    /** The tag id or signed edge type. The vid length is a parameter so that NebulaGraph's own keys can be read. */
    public static int labelId(byte[] key, int vidLength) {
        return Bytes.intLittle(key, ITEM_LENGTH + vidLength);
    }

    public static long rank(byte[] edgeKey, int vidLength) {
        return Bytes.longBig(edgeKey, ITEM_LENGTH + vidLength + 4) ^ Long.MIN_VALUE;
    }

    public static int otherVidOffset(int vidLength) {
        return ITEM_LENGTH + vidLength + 12;
    }

    public static int labelId(byte[] key) {
        return labelId(key, VID_LENGTH);
    }

    public static long rank(byte[] edgeKey) {
        return rank(edgeKey, VID_LENGTH);
    }

    public static int otherVertex(byte[] edgeKey) {
        return (int) Bytes.longBig(edgeKey, otherVidOffset(VID_LENGTH));
    }

    /** The edge that either of its copies' keys names. */
    public static EdgeKey edgeOf(byte[] edgeKey) {
        return EdgeKey.seenFrom(vertex(edgeKey), labelId(edgeKey), rank(edgeKey), otherVertex(edgeKey));
    }

    static long occurrenceSequence(byte[] key) {
        return Bytes.longBig(key, VERTEX_PREFIX_LENGTH);
    }

    static int occurrenceKeyId(byte[] key) {
        return Bytes.intBig(key, VERTEX_PREFIX_LENGTH + 8);
    }
}
