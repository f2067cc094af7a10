package io.cairngraph.loader.parquet;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Parquet's compression without Hadoop, through which the library's own factory finds its codecs. */
final class Codecs implements CompressionCodecFactory {
    private static final int LARGEST_PAGE = 1 << 28;

    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName name) {
        return new BytesInputCompressor() {
            private final SnappyCompressor snappy = new SnappyCompressor();

            @Override
            public BytesInput compress(BytesInput page) throws IOException {
                byte[] plain = page.toInputStream().readAllBytes();
                byte[] packed = new byte[snappy.maxCompressedLength(plain.length)];
                return BytesInput.from(packed, 0, snappy.compress(plain, 0, plain.length, packed, 0, packed.length));
            }

            @Override
            public CompressionCodecName getCodecName() {
                return CompressionCodecName.SNAPPY;
            }

            @Override
            public void release() {}
        };
    }

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName name) {
        return new BytesInputDecompressor() {
            @Override
            public BytesInput decompress(BytesInput page, int size) throws IOException {
                return name == CompressionCodecName.UNCOMPRESSED
                        ? page
                        : BytesInput.from(unpack(name, page.toInputStream(), size));
            }

            @Override
            public void decompress(ByteBuffer page, int packedSize, ByteBuffer into, int size) throws IOException {
                into.put(decompress(BytesInput.from(page.slice(page.position(), packedSize)), size)
                        .toInputStream()
                        .readAllBytes());
            }

            @Override
            public void release() {}
        };
    }

    private static byte[] unpack(CompressionCodecName name, InputStream page, int size) throws IOException {
        if (size < 0 || size > LARGEST_PAGE) {
            throw new IOException("a page may take at most " + (LARGEST_PAGE >> 20) + " MB");
        }
        if (name == CompressionCodecName.GZIP) {
            try (InputStream plain = new GZIPInputStream(page)) {
                return plain.readNBytes(size);
            }
        }
        Decompressor codec = switch (name) {
            case SNAPPY -> new SnappyDecompressor();
            case ZSTD -> new ZstdDecompressor();
            case LZ4_RAW -> new Lz4Decompressor();
            default ->
                throw new IOException(
                        "it is compressed with " + name + ". Write it with Snappy, Zstandard, gzip or LZ4_RAW");
        };
        byte[] packed = page.readAllBytes();
        byte[] plain = new byte[size];
        if (size > 0 && codec.decompress(packed, 0, packed.length, plain, 0, size) != size) {
            throw new IOException("a page is shorter than its header says");
        }
        return plain;
    }

    @Override
    public void release() {}
}
