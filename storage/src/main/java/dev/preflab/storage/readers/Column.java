package dev.preflab.storage.readers;

import dev.preflab.rl.Part;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of observations or actions, as its file has it.
 *
 * @param group the feature that it is part of, by which users can choose several at once
 * @param position where it is in a row
 * @param categories the values that its numbers stand for, if it holds categories
 * @param declared its kind and bounds, if the file states them
 * @param aside what it is instead, if it is an input only when chosen by name
 * @param fault why it cannot be used, which matters only if it is chosen
 */
public record Column(
    String name,
    String group,
    int position,
    Content content,
    List<String> categories,
    @Nullable Part declared,
    @Nullable String aside,
    @Nullable String fault) {
  /** What the cells hold. */
  public enum Content {
    NUMBERS,
    /** Numbers of a type that allows them to be choices, if all turn out small and whole. */
    MAYBE_CHOICES,
    /** Numbers that the file says are choices, though not how many there are. */
    CHOICES,
    /** Positions in {@code categories}; NaN is none of them. */
    CATEGORIES,
    EMPTY
  }

  static Column of(String name, String group, int position, Content content) {
    return new Column(name, group, position, content, List.of(), null, null, null);
  }

  public boolean holdsNumbers() {
    return content != Content.CATEGORIES && content != Content.EMPTY;
  }

  Column holding(Content newContent, List<String> newCategories) {
    return new Column(name, group, position, newContent, newCategories, declared, aside, fault);
  }

  Column setAside(@Nullable String what) {
    return new Column(name, group, position, content, categories, declared, what, fault);
  }

  public Column withFault(@Nullable String message) {
    return new Column(name, group, position, content, categories, declared, aside, message);
  }
}
