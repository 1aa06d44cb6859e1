package dev.preflab.core;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The keys that a user has set, laid over the defaults of whichever parts ask for them. It
 * remembers every value that it hands out, so a run can store them all and refuse keys that nothing
 * read.
 */
public final class Settings {
  /** A key's value in this run, with its help text. */
  public record Resolved(Object value, String help) {}

  private final Map<String, String> given;
  private final Set<String> allowed = new HashSet<>();
  private final Map<Class<?>, Record> preferred = new HashMap<>();
  private final SequencedMap<String, Resolved> resolved = new LinkedHashMap<>();

  public Settings(Map<String, String> given) {
    this.given = new LinkedHashMap<>(given);
  }

  /** Returns settings in which every key has its default. */
  public static Settings defaults() {
    return new Settings(Map.of());
  }

  /** Returns fresh settings with the same keys, and this one set. */
  public Settings with(String key, Object value) {
    var copy = new Settings(given);
    copy.given.put(key, value.toString());
    return copy;
  }

  public boolean isSet(String key) {
    return given.containsKey(key);
  }

  public boolean setsAny(String prefix) {
    return given.keySet().stream().anyMatch(key -> key.startsWith(prefix));
  }

  /** Gives a section other defaults than its reader has, since the task calls for them. */
  public void prefer(Record defaults) {
    preferred.put(defaults.getClass(), defaults);
  }

  /** Returns one key's value, of the default's type: a number, boolean, string or enum. */
  @SuppressWarnings("unchecked") // The parser returns the type of the default.
  public <T> T get(String key, T standard, String help) {
    String text = given.get(key);
    T value = text == null ? standard : (T) parse(key, text.strip(), standard);
    resolved.put(
        key,
        new Resolved(
            value instanceof Enum<?> constant ? Names.kebab(constant.name()) : value, help));
    return value;
  }

  /** Returns the record with each component replaced by the key {@code prefix.component-name}. */
  @SuppressWarnings("unchecked") // The constructor belongs to the class of the defaults.
  public <T extends Record> T section(String prefix, T usual) {
    Record defaults = preferred.getOrDefault(usual.getClass(), usual);
    RecordComponent[] components = defaults.getClass().getRecordComponents();
    Object[] values = new Object[components.length];
    try {
      for (int i = 0; i < values.length; i++) {
        String key = prefix + "." + Names.kebab(components[i].getName());
        Help help = requireNonNull(components[i].getAnnotation(Help.class), key);
        values[i] = get(key, components[i].getAccessor().invoke(defaults), help.value());
      }
      Class<?>[] types =
          Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
      return (T) defaults.getClass().getConstructor(types).newInstance(values);
    } catch (ReflectiveOperationException e) {
      if (e instanceof InvocationTargetException && e.getCause() instanceof BadInputException bad) {
        throw bad;
      }
      throw new IllegalStateException(e);
    }
  }

  private static Object parse(String key, String text, Object standard) {
    try {
      return switch (standard) {
        case Integer _ -> new BigDecimal(text).intValueExact();
        case Long _ -> new BigDecimal(text).longValueExact();
        case Double _ -> finite(key, Double.parseDouble(text));
        case Boolean _ ->
            Names.find(key, text.toLowerCase(Locale.ROOT), List.of(true, false), String::valueOf);
        case Enum<?> constant ->
            Names.find(
                key,
                text.toLowerCase(Locale.ROOT),
                List.of(constant.getDeclaringClass().getEnumConstants()),
                other -> Names.kebab(other.name()));
        default -> text;
      };
    } catch (NumberFormatException | ArithmeticException e) {
      String kind = standard instanceof Double ? "a number" : "a whole number in range";
      throw new BadInputException(key + " must be " + kind + ", not '" + text + "'", e);
    }
  }

  private static double finite(String key, double value) {
    require(Double.isFinite(value), key + " must be a finite number");
    return value;
  }

  /** Returns every key that has been read, in that order. */
  public SequencedMap<String, Resolved> resolved() {
    return Collections.unmodifiableSequencedMap(resolved);
  }

  /** Returns the value of every key that has been read: what is stored with a run. */
  public SequencedMap<String, Object> values() {
    SequencedMap<String, Object> values = new LinkedHashMap<>();
    resolved.forEach((key, entry) -> values.put(key, entry.value()));
    return values;
  }

  /** Lets the user set these keys, though nothing will read them. */
  public void allow(Collection<String> keys) {
    allowed.addAll(keys);
  }

  /** Returns the keys that the user has set and nothing has read. */
  public List<String> unread() {
    return given.keySet().stream()
        .filter(key -> !resolved.containsKey(key) && !allowed.contains(key))
        .toList();
  }

  /** Throws if the user has set a key that nothing has read. */
  public void rejectUnknownKeys() {
    rejectKeysOutside(resolved.keySet());
  }

  /** Throws if the user has set a key that is not one of these. */
  public void rejectKeysOutside(Set<String> known) {
    for (String key : given.keySet()) {
      if (!known.contains(key) && !allowed.contains(key)) {
        throw Names.unknown(
            "key",
            key,
            Stream.concat(known.stream(), allowed.stream().sorted()).distinct().toList());
      }
    }
  }
}
