package io.perfscenario.examples.spring;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
class Author {
    @Id
    long id;

    String name = "";

    String name() {
        return name;
    }
}
