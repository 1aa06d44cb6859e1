/** Published reward models, which never change, and their evaluation on steps and clips. */
@NullMarked
package dev.preflab.preferences.model;

import org.jspecify.annotations.NullMarked;
