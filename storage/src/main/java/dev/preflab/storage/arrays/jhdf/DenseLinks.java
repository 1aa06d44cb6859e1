package dev.preflab.storage.arrays.jhdf;

import io.jhdf.ObjectHeader;
import io.jhdf.exceptions.HdfException;
import io.jhdf.object.message.LinkInfoMessage;
import io.jhdf.object.message.LinkMessage;
import io.jhdf.storage.HdfBackingStorage;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Lists a large HDF5 group, whose links lie in a fractal heap under a version 2 B-tree (sections
 * III.G and III.A.2 of the format's specification). jHDF fails on these past some 8,000 members,
 * which many Minari datasets have.
 */
public final class DenseLinks {
  private static final int ADDRESS = Long.BYTES;
  private static final int NODE_PREFIX = 6;
  private static final int NODE_OVERHEAD = NODE_PREFIX + Integer.BYTES;
  private static final int DEEPEST_TREE = 8;

  private final HdfBackingStorage file;
  private final Map<String, Long> links = new HashMap<>();

  private final int heapWidth;
  private final long firstBlockSize;
  private final long largestDirectBlock;
  private final int heapOffsetBytes;
  private final long heapRoot;
  private final boolean heapRootIsDirect;

  private final int nodeSize;
  private final long nodeRoom;
  private final int recordSize;
  private final int countBytes;

  private DenseLinks(HdfBackingStorage file, ByteBuffer heap, ByteBuffer tree) {
    this.file = file;
    heapWidth = heap.getChar(110);
    firstBlockSize = heap.getLong(112);
    largestDirectBlock = heap.getLong(120);
    heapOffsetBytes = Math.ceilDiv(heap.getChar(128), Byte.SIZE);
    heapRoot = heap.getLong(132);
    heapRootIsDirect = heap.getChar(140) == 0;
    nodeSize = tree.getInt(6);
    nodeRoom = (long) nodeSize - NODE_OVERHEAD;
    recordSize = tree.getChar(10);
    countBytes = bytesFor(nodeRoom / recordSize);
  }

  /** Returns each member's address, unless the group is of another kind or has symbolic links. */
  public static Optional<Map<String, Long>> of(HdfBackingStorage file, long group) {
    ObjectHeader header = ObjectHeader.readObjectHeader(file, group);
    if (!header.hasMessageOfType(LinkInfoMessage.class)
        || file.getSizeOfOffsets() != ADDRESS
        || file.getSizeOfLengths() != ADDRESS) {
      return Optional.empty();
    }
    LinkInfoMessage info = header.getMessageOfType(LinkInfoMessage.class);
    if (info.getBTreeNameIndexAddress() < 0) {
      return Optional.empty();
    }
    ByteBuffer tree = file.readBufferFromAddress(info.getBTreeNameIndexAddress(), 34);
    var reader =
        new DenseLinks(file, file.readBufferFromAddress(info.getFractalHeapAddress(), 142), tree);
    reader.visit(
        tree.getLong(16), Objects.checkIndex(tree.getChar(12), DEEPEST_TREE), tree.getChar(24));
    return reader.links.size() == tree.getLong(26) ? Optional.of(reader.links) : Optional.empty();
  }

  private void visit(long address, int depth, int records) {
    ByteBuffer node = file.readBufferFromAddress(address, nodeSize);
    for (int i = 0; i < records; i++) {
      // A record is a hash of the name, and then a heap id: its type, offset and length.
      int id = NODE_PREFIX + i * recordSize + Integer.BYTES;
      long offset = unsigned(node, id + 1, heapOffsetBytes);
      int length =
          (int)
              unsigned(
                  node, id + 1 + heapOffsetBytes, recordSize - Integer.BYTES - 1 - heapOffsetBytes);
      long start = heapRootIsDirect ? heapRoot + offset : locate(heapRoot, offset);
      LinkMessage link =
          LinkMessage.fromBuffer(file.readBufferFromAddress(start, length), file.getSuperblock());
      if (link.getLinkType() == LinkMessage.LinkType.HARD
          && links.put(link.getLinkName(), link.getHardLinkAddress()) != null) {
        throw new HdfException("a group lists a member twice");
      }
    }
    for (int child = 0; depth > 0 && child <= records; child++) {
      int pointer = NODE_PREFIX + records * recordSize + child * pointerBytes(depth);
      visit(node.getLong(pointer), depth - 1, (int) unsigned(node, pointer + ADDRESS, countBytes));
    }
  }

  /**
   * A pointer is an address, the child's records and, above the lowest level, all records under it.
   */
  private int pointerBytes(int depth) {
    return ADDRESS + countBytes + (depth > 1 ? bytesFor(mostRecordsUnder(depth - 1)) : 0);
  }

  private long mostRecordsUnder(int depth) {
    if (depth == 0) {
      return nodeRoom / recordSize;
    }
    int pointer = pointerBytes(depth);
    long own = (nodeRoom - pointer) / (recordSize + pointer);
    return (own + 1) * mostRecordsUnder(depth - 1) + own;
  }

  /** An indirect block lists rows of blocks, whose size doubles from the third row on. */
  private long locate(long block, long offset) {
    long rest = offset;
    int row = 0;
    long size = firstBlockSize;
    while (size > 0 && rest / size >= heapWidth) {
      rest -= size * heapWidth;
      size = firstBlockSize << row++;
    }
    long entry =
        block + 5 + ADDRESS + heapOffsetBytes + ((long) row * heapWidth + rest / size) * ADDRESS;
    long child = file.readBufferFromAddress(entry, ADDRESS).getLong();
    return size <= largestDirectBlock || row == 0
        ? child + rest % size
        : locate(child, rest % size);
  }

  private static int bytesFor(long number) {
    return (Long.SIZE - 1 - Long.numberOfLeadingZeros(number)) / Byte.SIZE + 1;
  }

  private static long unsigned(ByteBuffer bytes, int at, int length) {
    long value = 0;
    for (int i = length - 1; i >= 0; i--) {
      value = (value << Byte.SIZE) | Byte.toUnsignedLong(bytes.get(at + i));
    }
    return value;
  }
}
