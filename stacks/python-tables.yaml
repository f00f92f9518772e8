format: 1
name: python-tables
summary: The tables of Alembic's and Django's migrations, and of SQLAlchemy, SQLModel and Django models.
language: python
coverage: partial
why: A migration that works out names as it runs is not read.
rules:
  - match: file
    imports: [alembic*]
    table: {do: series}
  - match: op.create_table($n)
    table: {do: create, name: $n}
  - match: [op.add_column(table_name=$n), op.batch_alter_table(table_name=$n)]
    table: {do: alter, name: $n}
  - match: op.drop_table(table_name=$n)
    table: {do: drop, name: $n}
  - match: op.rename_table($n, $to)
    table: {do: rename, name: $n, to: $to}
  - match: op.drop_column(table_name=$t, column_name=$n)
    column: {do: drop, table: $t, name: $n}
  - match: "op.alter_column(table_name=$t, column_name=$n, new_column_name: $to)"
    column: {do: rename, table: $t, name: $n, to: $to}
  - match: op.alter_column(table_name=$t, column_name=$n)
    column: {do: change, table: $t, name: $n}
  - match: $batch.add_column($_)
    table: {do: alter}
  - match: $batch.drop_column($n)
    column: {do: drop, name: $n}
  - match: "$batch.alter_column($n, new_column_name: $to)"
    column: {do: rename, name: $n, to: $to}
  - match: $batch.alter_column($n)
    column: {do: change, name: $n}

  - match: ["Column|mapped_column($n, $type?)", "$_.Column|mapped_column($n, $type?)"]
    where: {n: literal}
    column: {name: $n, type: $type}
  - match: ["Column|mapped_column($type?)", "$_.Column|mapped_column($type?)"]
    column: {type: $type}
  - match: ["Table($n, $_)", "$_.Table($n, $_)"]
    imports: [sqlalchemy*]
    table: {do: layout, name: $n}
  - match: type $_ extends db.Model
    table: {do: model, naming: snake}
  - match: as Mapped
    table: {do: model, fields: declared}
  - match: type $_ extends SQLModel
    table: {do: model, naming: same, fields: declared}

  - match: "migrations.CreateModel(managed: $managed)"
    where: {managed: named false}
    table: {do: undo}
  - match: "migrations.CreateModel(name=$n, db_table: $to?)"
    file: &migration (?P<app>\w+)/migrations/
    table: {do: create, name: $app + "_" + $n, to: $to}
  - match: migrations.DeleteModel(name=$n)
    file: *migration
    table: {do: drop, name: $app + "_" + $n}
  - match: migrations.RenameModel(old_name=$n, new_name=$to)
    file: *migration
    table: {do: rename, name: $app + "_" + $n, to: $app + "_" + $to}
  - match: migrations.AlterModelTable(name=$n, table=$to)
    file: *migration
    table: {do: name, name: $app + "_" + $n, to: $to}
  - match: migrations.AddField(model_name=$m, name=$n, field=$f)
    file: *migration
    where: {f: named manytomanyfield}
    column: {do: ignore, table: $app + "_" + $m, field: $n}
  - match: migrations.AddField|AlterField(model_name=$m, name=$n, field=$f)
    file: *migration
    where: {f: named foreignkey|onetoonefield}
    column: {table: $app + "_" + $m, field: $n, suffix: _id, spec: $f, nullable: no}
  - match: migrations.AddField|AlterField(model_name=$m, name=$n, field=$f)
    file: *migration
    column: {table: $app + "_" + $m, field: $n, spec: $f, nullable: no}
  - match: migrations.RemoveField(model_name=$m, name=$n)
    file: *migration
    column: {do: drop, table: $app + "_" + $m, field: $n}
  - match: migrations.RenameField(model_name=$m, old_name=$n, new_name=$to)
    file: *migration
    column: {do: rename, table: $app + "_" + $m, field: $n, to: $to}
  - match: migrations.RunSQL($_, $reverse)
    table: {do: undo, of: $reverse}
  - match: [ManyToManyField(...), $_.ManyToManyField(...)]
    column: {do: ignore}
  - match: [ForeignKey|OneToOneField(...), $_.ForeignKey|OneToOneField(...)]
    imports: &django [django/db*]
    column: {suffix: _id, nullable: no}
  - match: ["*AutoField(...)", "$_.*AutoField(...)"]
    imports: *django
    column: {filled: yes}
  - match: ["*Field(...)", "$_.*Field(...)"]
    imports: *django
    file: (^|/)(models|migrations)[./]
    column: {nullable: no}
  - match: type $_ extends Model|*Model
    imports: *django
    file: (?P<app>\w+)/models[./]
    table: {do: model, prefix: $app + "_", naming: same}
    column: {name: id}
shapes:
  tables:
    name: [db_column]
    type: [type_]
    nullable: [nullable, "null"]
    filled: [default, server_default, db_default, primary_key, auto_now*]
    table: [__tablename__, db_table]
    abstract: [abstract, __abstract__]
    managed: [managed]
    undoes: [downgrade, downgrade_*, reverse_sql, state_operations]
    revision: [revision]
    follows: [down_revision]
examples:
  - files:
      versions/ff01_first.py: |
        from alembic import op
        import sqlalchemy as sa
        revision = "ff01"
        down_revision = None
        def upgrade():
            op.create_table("loan", sa.Column("id", sa.Integer(), primary_key=True), sa.Column("note", sa.Text()),
                sa.Column("old", sa.Text()), sa.Column("a", sa.Text()), sa.Column("b", sa.Text()), sa.Column("c", sa.Text()))
            op.create_table("draft", sa.Column("id", sa.Integer()))
        def downgrade():
            op.drop_table("loan")
      versions/0a02_second.py: |
        from alembic import op
        import sqlalchemy as sa
        revision: str = "0a02"
        down_revision = "ff01"
        def upgrade():
            op.drop_table("draft")
            op.add_column("loan", sa.Column("due_on", sa.Date(), nullable=False))
            op.drop_column("loan", "old")
            op.alter_column("loan", "note", new_column_name="remark")
            op.alter_column("loan", "remark", nullable=False)
            with op.batch_alter_table("loan") as batch_op:
                batch_op.drop_column("a")
                batch_op.alter_column("b", new_column_name="bee")
                batch_op.alter_column("c", nullable=False)
                batch_op.add_column(sa.Column("d", sa.Text()))
            op.rename_table("loan", "lending")
    tables: [makes lending bee c! d due_on! id remark!]
  - code: |
      from sqlalchemy import Column, Table, String
      class Stamped:
          made_at = Column(DateTime)
      class Loan(Stamped, Base):
          __tablename__ = "loans"
          id: Mapped[int]
          remark = mapped_column("note", String, nullable=False)
      class ShelfMark(db.Model):
          label = db.Column(db.String)
      class Fine(SQLModel, table=True):
          amount: int
      readers = Table("readers", metadata, Column("name", String))
      def late(cursor):
          """Select the loans from the shelf."""
          cursor.execute(f"""
              UPDATE loans SET note = %s
              WHERE id = {loan}""")
    tables: [model loans id made_at note!, model shelf_mark label, model fine amount, model readers name, writes loans id note]
  - files:
      desk/migrations/0001_initial.py: |
        from django.db import migrations, models
        class Migration(migrations.Migration):
            operations = [
                migrations.CreateModel(name="Loan", fields=[
                    ("id", models.BigAutoField(primary_key=True)),
                    ("note", models.TextField(null=True)),
                    ("old", models.TextField(null=True)),
                    ("kept", models.TextField(null=True)),
                    ("reader", models.ForeignKey(to="desk.reader")),
                ]),
                migrations.CreateModel(name="Shelf", fields=[("mark", models.TextField(db_column="label"))],
                    options={"db_table": "shelves"}),
                migrations.CreateModel(name="Draft", fields=[]),
                migrations.CreateModel(name="Other", fields=[], options={"db_table": "theirs", "managed": False}),
            ]
      desk/migrations/0002_next.py: |
        from django.db import migrations, models
        class Migration(migrations.Migration):
            operations = [
                migrations.DeleteModel(name="Draft"),
                migrations.RemoveField(model_name="loan", name="old"),
                migrations.SeparateDatabaseAndState(state_operations=[migrations.RemoveField(model_name="loan", name="kept")]),
                migrations.RenameField(model_name="loan", old_name="note", new_name="remark"),
                migrations.RenameField(model_name="shelf", old_name="mark", new_name="sign"),
                migrations.AddField(model_name="loan", name="days", field=models.IntegerField(default=0)),
                migrations.AddField(model_name="loan", name="shelf", field=models.ForeignKey(to="desk.shelf", null=True)),
                migrations.AddField(model_name="loan", name="tags", field=models.ManyToManyField(to="desk.tag")),
                migrations.RenameModel(old_name="Loan", new_name="Lending"),
                migrations.AlterModelTable(name="shelf", table="racks"),
                migrations.RunSQL("ALTER TABLE racks ADD COLUMN floor int", "ALTER TABLE racks DROP COLUMN floor"),
            ]
    tables: [makes desk_lending days id kept reader_id! remark shelf_id, makes racks floor label!]
  - file: desk/models.py
    code: |
      from django.db import models
      class Stamped(models.Model):
          made_at = models.DateTimeField(auto_now_add=True)
          class Meta:
              abstract = True
      class Reader(models.Model):
          name = models.TextField(db_column="full_name", null=True)
          tags = models.ManyToManyField("Tag")
      class Loan(Stamped):
          reader = models.ForeignKey(Reader)
          class Meta:
              db_table = "loans"
    tables: [model desk_reader full_name id, model loans id made_at reader_id!]
