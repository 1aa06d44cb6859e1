package dev.preflab.bench.store;

/** A stored file on its way to another store. */
public record StoredFile(String shelf, String name, byte[] content) {}
