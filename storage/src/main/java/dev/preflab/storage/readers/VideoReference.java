package dev.preflab.storage.readers;

import java.nio.file.Path;

/**
 * Where one camera shows an episode: step t is the frame at {@code startSeconds + t / fps}.
 *
 * @param path a file that exists, inside the dataset's folder
 */
public record VideoReference(String camera, Path path, double startSeconds, double fps) {}
