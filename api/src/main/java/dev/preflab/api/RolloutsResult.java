package dev.preflab.api;

/** What {@link Preflab#rollouts} wrote. */
public record RolloutsResult(int episodes, long steps, String path) {}
