/**
 * One reader for each kind of file. Each gives a {@link dev.preflab.storage.readers.Recording}: all
 * that the file holds, before any column is chosen or encoded.
 */
@NullMarked
package dev.preflab.storage.readers;

import org.jspecify.annotations.NullMarked;
