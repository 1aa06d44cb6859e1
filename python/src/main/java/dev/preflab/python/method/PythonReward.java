package dev.preflab.python.method;

import dev.preflab.nn.Matrix;
import dev.preflab.preferences.model.InputEncoding;
import dev.preflab.preferences.model.RewardModel;
import dev.preflab.python.child.Message;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A copy of a user's object, made just after a fit.
 *
 * @param number by which Python knows the copy
 */
record PythonReward(Instance author, int number, InputEncoding inputs, int members)
    implements RewardModel.External {
  @Override
  public List<UnaryOperator<Matrix>> open() {
    var rewards = new Matrix(0, members);
    return List.of(
        steps -> {
          if (rewards.resize(steps.rows()).rows() > 0) {
            rewards.setAll(call("reward", Map.of("number", number), steps.toArray()).readAll());
          }
          return rewards;
        });
  }

  @Override
  public void save(Path folder) {
    call("save", Map.of("number", number, "folder", folder.toString()));
  }

  private Message call(String method, Map<String, ?> arguments, float... data) {
    try {
      return author.call(method, method, arguments, data);
    } finally {
      Reference.reachabilityFence(this);
    }
  }
}
