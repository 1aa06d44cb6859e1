package dev.preflab.experiments.online;

import dev.preflab.labelling.server.Address;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * How a run reaches the people who teach it.
 *
 * @param listening hears where the page is, as soon as it is served
 * @param notices hears what the user should know, one line at a time
 * @param stopped says when to save what there is, and end
 */
public record Audience(
    Address address, Consumer<Page> listening, Consumer<String> notices, BooleanSupplier stopped) {
  /** Where the page is served, and where its answers go. */
  public record Page(String url, String token, String out) {}
}
