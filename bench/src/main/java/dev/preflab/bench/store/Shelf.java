package dev.preflab.bench.store;

import dev.preflab.storage.StoredFormat;

/** One kind of stored result, with its own folder in the store. */
public record Shelf<T>(String folder, StoredFormat format, Class<T> type) {}
