/**
 * What preflab keeps on disk: JSON with a version, written whole or not at all, and model files.
 */
@NullMarked
package dev.preflab.storage;

import org.jspecify.annotations.NullMarked;
