package dev.preflab.experiments.bench.store;

/** A stored file on its way to another store. */
public record Parcel(String shelf, String name, byte[] content) {}
