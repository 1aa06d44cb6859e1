package dev.preflab.storage.readers;

import dev.preflab.rl.Spaces;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of observations or actions, as its file has it.
 *
 * @param group the feature that it is part of, by which users can choose several at once
 * @param position where it is in a row
 * @param categories the values that its numbers stand for, if it holds categories
 * @param fault why it cannot be used, which matters only if it is chosen
 */
public record Column(
    String name,
    String group,
    int position,
    Content content,
    List<String> categories,
    @Nullable String fault) {
  /** What the cells hold. */
  public enum Content {
    NUMBERS,
    /** Numbers of a type that allows them to be choices, if all turn out small and whole. */
    MAYBE_CHOICES,
    /** Positions in {@code categories}; NaN is none of them. */
    CATEGORIES,
    EMPTY
  }

  static Column numbers(String name, String group, int position) {
    return new Column(name, group, position, Content.NUMBERS, List.of(), null);
  }

  /** Says whether its categories are 0, 1, 2 and so on, so that each is its own position. */
  public boolean countsFromZero() {
    return !categories.isEmpty() && categories.equals(Spaces.numbered("", categories.size()));
  }

  Column holding(Content newContent, List<String> newCategories) {
    return new Column(name, group, position, newContent, newCategories, fault);
  }
}
