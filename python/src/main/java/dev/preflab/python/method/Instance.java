package dev.preflab.python.method;

import static dev.preflab.core.BadInputException.require;
import static java.util.Objects.requireNonNull;

import dev.preflab.preferences.clips.Clip;
import dev.preflab.preferences.clips.Preference;
import dev.preflab.preferences.loop.Exchange;
import dev.preflab.preferences.loop.Proposal;
import dev.preflab.preferences.loop.Question;
import dev.preflab.preferences.loop.Situation;
import dev.preflab.preferences.loop.TrainingSet;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.python.child.Child;
import dev.preflab.python.child.Message;
import dev.preflab.rl.Spaces;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** One object of a user's class. */
final class Instance {
  private static final Cleaner CLEANER = Cleaner.create();
  private static final AtomicInteger COUNT = new AtomicInteger();

  private final UserClass user;
  private final Host host = Host.current();
  private final int number = COUNT.incrementAndGet();
  private final InputEncoding unscaled;

  /** The clips that Python holds, by the numbers that it knows them by. Each is sent once. */
  private Map<Clip, Integer> sent = Map.of();

  private int clipCount;

  Instance(UserClass user, Spaces spaces, RandomGenerator random) {
    this.user = user;
    unscaled = InputEncoding.raw(spaces);
    var source =
        Map.of(
            "file",
            user.code().file().toString(),
            "name",
            user.code().name(),
            "kwargs",
            user.kwargs(),
            "observationNames",
            spaces.valueNames(),
            "actionNames",
            spaces.actions().names());
    call(
        "__init__",
        "create",
        Map.of("seed", seed(random), "source", source, "released", host.takeReleased()));
    releaseWhenUnused(this, host, number);
  }

  private static void releaseWhenUnused(Object instance, Host host, int number) {
    CLEANER.register(instance, () -> host.release(number));
  }

  private static int seed(RandomGenerator random) {
    return random.nextInt(Integer.MAX_VALUE);
  }

  /** Returns the instance that fitted a model, if one did. */
  static Optional<Instance> behind(RewardModel model) {
    return model instanceof PythonReward reward ? Optional.of(reward.author()) : Optional.empty();
  }

  /** Fits the object, and returns a copy of it as it is then. */
  synchronized RewardModel fit(TrainingSet set, RandomGenerator random) {
    int copy = COUNT.incrementAndGet();
    Message reply =
        share(
            "fit",
            Map.of("seed", seed(random), "copy", copy, "released", host.takeReleased()),
            set.pool(),
            set.preferences(),
            List.of(),
            new double[0][]);
    var reward = new PythonReward(this, copy, unscaled, reply.fields().get("members").asInt());
    releaseWhenUnused(reward, host, copy);
    return reward;
  }

  /** Returns the object's questions. It gets the members' returns unless they are its own. */
  synchronized List<Proposal> propose(Situation situation) {
    List<Clip> pool = situation.candidates();
    Message reply =
        share(
            "propose",
            Map.of("seed", seed(situation.random()), "count", situation.wanted()),
            pool,
            situation.log().stream().flatMap(exchange -> exchange.preference().stream()).toList(),
            situation.log().stream().map(Exchange::question).toList(),
            behind(situation.beliefs().model()).isPresent()
                ? new double[0][]
                : situation.beliefs().returns(pool));
    return reply
        .fields()
        .get("pairs")
        .valueStream()
        .map(pair -> new Proposal(pool.get(pair.get(0).asInt()), pool.get(pair.get(1).asInt())))
        .toList();
  }

  private Message share(
      String method,
      Map<String, ?> arguments,
      List<Clip> pool,
      List<Preference> answers,
      List<Question> asked,
      double[][] returns) {
    Map<Clip, Integer> before = sent;
    Map<Clip, Integer> numbers = new LinkedHashMap<>();
    Stream.of(
            pool.stream(),
            Preference.clipsOf(answers).stream(),
            asked.stream().flatMap(question -> Stream.of(question.first(), question.second())))
        .flatMap(clips -> clips)
        .forEach(
            clip ->
                numbers.computeIfAbsent(
                    clip, _ -> before.containsKey(clip) ? before.get(clip) : clipCount++));
    sent = numbers;
    List<Clip> added = numbers.keySet().stream().filter(clip -> !before.containsKey(clip)).toList();
    Function<Clip, Integer> numberOf = clip -> requireNonNull(numbers.get(clip));
    Map<String, Object> request = new HashMap<>(arguments);
    request.put(
        "given",
        Map.of(
            "added",
                added.stream().map(clip -> List.of(numberOf.apply(clip), clip.length())).toList(),
            "gone",
                before.keySet().stream()
                    .filter(clip -> !numbers.containsKey(clip))
                    .map(before::get)
                    .toList(),
            "pool", pool.stream().map(numberOf).toList(),
            "answers",
                answers.stream()
                    .map(
                        answer ->
                            List.of(
                                numberOf.apply(answer.first()),
                                numberOf.apply(answer.second()),
                                answer.target()))
                    .toList(),
            "asked",
                asked.stream()
                    .map(
                        question ->
                            List.of(
                                numberOf.apply(question.first()),
                                numberOf.apply(question.second())))
                    .toList()));
    return call(method, method, request, values(added, returns));
  }

  private float[] values(List<Clip> clips, double[][] returns) {
    long size =
        clips.stream().mapToLong(Clip::length).sum() * unscaled.size()
            + Stream.of(returns).mapToLong(members -> members.length).sum();
    require(
        size <= Child.MAX_FLOATS,
        user.title()
            + ": the clips are above the limit of 1 GB that Python can be sent; use shorter ones");
    var values = FloatBuffer.allocate((int) size);
    float[] row = new float[unscaled.size()];
    for (Clip clip : clips) {
      for (int step = clip.start(); step < clip.end(); step++) {
        unscaled.encode(clip.episode(), step, row);
        values.put(row);
      }
    }
    Stream.of(returns)
        .flatMapToDouble(DoubleStream::of)
        .forEach(value -> values.put((float) value));
    return values.array();
  }

  /** Calls the object, or the copy of it that the arguments number. */
  Message call(String userMethod, String call, Map<String, ?> arguments, float... data) {
    Map<String, Object> request = new HashMap<>(arguments);
    request.put("call", call);
    request.putIfAbsent("number", number);
    try {
      return host.call(user.title() + "." + userMethod + "()", user.timeout(), request, data);
    } finally {
      Reference.reachabilityFence(this);
    }
  }
}
