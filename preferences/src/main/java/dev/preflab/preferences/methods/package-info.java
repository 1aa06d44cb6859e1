/** Methods: named presets of a strategy, a trainer and their settings. */
@NullMarked
package dev.preflab.preferences.methods;

import org.jspecify.annotations.NullMarked;
