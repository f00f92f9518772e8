format: 1
name: jvm-tables
summary: The tables of JPA and Spring Data entities.
language: [java, kotlin, groovy]
coverage: partial
why: Embedded objects, inheritance strategies, mappings in XML and jOOQ are not read.
rules:
  - match: "@Entity(name: $n?)"
    on: type
    imports: ["javax/persistence*", "jakarta/persistence*"]
    table: {do: model, called: $n, naming: snake, fields: declared}
  - match: "@Table(name|value=$n?)"
    on: type
    table: {do: model, name: $n, naming: snake, fields: declared}
  - match: "@Column(name|value=$n?, nullable: $null?)"
    column: {name: $n, nullable: $null}
  - match: "@JoinColumn(name: $n)"
    without: "@OneToMany|ManyToMany|ElementCollection"
    column: {name: $n}
  - match: "@ManyToOne|OneToOne(mappedBy: $other?)"
    where: {other: not given}
    column: {suffix: _id}
  - match: "@Transient|OneToMany|ManyToMany|OneToOne|ElementCollection|Embedded|Formula"
    imports: ["javax/persistence*", "jakarta/persistence*", "org/springframework/data*"]
    column: {do: ignore}
examples:
  - files:
      Base.java: |
        import jakarta.persistence.*;
        @MappedSuperclass class Base { @Id Long id; @Column(name = "made_at") Instant created; }
      Loan.java: |
        import jakarta.persistence.*;
        @Entity @Table(name = "loans", indexes = @Index(name = "by_day", columnList = "due_on"))
        class Loan extends Base {
          static final int MOST = 5;
          LocalDate dueOn;
          @Column(name = "note", nullable = false) String remark;
          @ManyToOne ShelfMark shelfMark;
          @ManyToOne @JoinColumn(name = "reader") Member member;
          @OneToMany(mappedBy = "loan") List<Fine> fines;
          @Transient int days;
        }
      ShelfMark.kt: |
        import jakarta.persistence.*
        @Entity class ShelfMark(@Id val id: Long, @Column(name = "label") val text: String)
      Loans.java: |
        interface Loans {
          @Query("select l from Loan l where l.dueOn < :day") List<Loan> late(LocalDate day);
          String SQL = "SELECT f.amount FROM fine f "
            + "WHERE f.loan_id = ?";
        }
    tables:
      - model loans due_on id made_at note! reader shelf_mark_id
      - model shelf_mark id label
      - reads fine amount loan_id
