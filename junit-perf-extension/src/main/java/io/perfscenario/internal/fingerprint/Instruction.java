package io.perfscenario.internal.fingerprint;

import java.util.Optional;

/**
 * An instruction that bears on how much work a scenario does. Loads, stores, casts and boxing are none.
 *
 * @param text without the names of test classes and their members, so that renaming those changes nothing
 * @param member the library's method or field that it uses, if it does
 */
record Instruction(String text, Optional<Member> member) {
    record Member(String owner, String name, String descriptor) {
        boolean isIn(ClassFiles classes) {
            return classes.hierarchy(owner)
                    .anyMatch(type -> type.methods.stream()
                                    .anyMatch(method -> method.name.equals(name) && method.desc.equals(descriptor))
                            || type.fields.stream()
                                    .anyMatch(field -> field.name.equals(name) && field.desc.equals(descriptor)));
        }
    }

    static Instruction of(Object text) {
        return new Instruction(text.toString(), Optional.empty());
    }
}
