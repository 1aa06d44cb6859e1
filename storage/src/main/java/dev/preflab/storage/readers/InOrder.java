package dev.preflab.storage.readers;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Reads many parts at once, with the result and the error that reading them in turn would give. */
public final class InOrder {
  private InOrder() {}

  public static <T, R> List<R> map(List<T> items, Function<T, R> reader) {
    var firstFailure = new AtomicInteger(items.size());
    Map<Integer, RuntimeException> failures = new ConcurrentHashMap<>();
    List<R> results =
        IntStream.range(0, items.size())
            .parallel()
            .boxed()
            .<R>mapMulti(
                (i, sink) -> {
                  try {
                    if (i < firstFailure.get()) {
                      sink.accept(reader.apply(items.get(i)));
                    }
                  } catch (RuntimeException e) {
                    failures.put(i, e);
                    firstFailure.accumulateAndGet(i, Math::min);
                  }
                })
            .toList();
    if (!failures.isEmpty()) {
      throw requireNonNull(failures.get(firstFailure.get()));
    }
    return results;
  }
}
