package dev.preflab.storage;

import dev.preflab.rl.Rows;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.deser.jdk.PrimitiveArrayDeserializers;
import tools.jackson.databind.module.SimpleModule;

/** Writes the millions of weights of an image network in Base64, as text would take seconds. */
final class LongFloatArrays {
  private static final int LONGEST_AS_TEXT = 1 << 14;

  private LongFloatArrays() {}

  static SimpleModule module() {
    return new SimpleModule()
        .addSerializer(float[].class, new Writer())
        .addDeserializer(float[].class, new Reader());
  }

  private static final class Writer extends ValueSerializer<float[]> {
    @Override
    public void serialize(float[] values, JsonGenerator out, SerializationContext context) {
      if (values.length > LONGEST_AS_TEXT) {
        out.writeBinary(PackedRows.packFloats(Rows.of(values.length, values), 0, 1));
        return;
      }
      out.writeStartArray();
      for (float value : values) {
        out.writeNumber(value);
      }
      out.writeEndArray();
    }
  }

  private static final class Reader extends ValueDeserializer<float[]> {
    @Override
    public float[] deserialize(JsonParser in, DeserializationContext context) {
      return in.hasToken(JsonToken.START_ARRAY)
          ? (float[]) PrimitiveArrayDeserializers.forType(float.class).deserialize(in, context)
          : PackedRows.unpackFloats(in.getBinaryValue());
    }
  }
}
