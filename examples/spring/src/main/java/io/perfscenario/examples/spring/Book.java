package io.perfscenario.examples.spring;

import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;

@Entity
class Book {
    @Id
    long id;

    String title = "";

    @ManyToOne(fetch = FetchType.LAZY)
    @SuppressWarnings("NullAway.Init") // Hibernate sets it.
    Author author;
}
