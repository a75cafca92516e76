from pathlib import Path

import pytest

from ssrdesk.gui.state.editor import BLANK, QueryEditor
from ssrdesk.query.model import WHOLE, Box, Filters, Term
from ssrdesk.query.subject import TYPED, Subject

SKY, TOM = Subject.of("Sky"), Subject("taught", "1")
TOP, LEFT = Box(0, 0, 1, 0.5), Box(0, 0, 0.5, 1)


@pytest.fixture
def editor():
    return QueryEditor()


def draw(editor, subject, box=WHOLE):
    editor.pick(subject)
    editor.add_term(box)


def test_not_applies_to_the_next_box_only(editor):
    editor.set_negating(True)
    draw(editor, SKY, TOP)
    editor.add_term(LEFT)
    assert editor.terms == (Term("Sky", TOP, negated=True), Term("Sky", LEFT))
    assert editor.selected == 1


def test_a_gesture_is_one_step_and_a_cancelled_one_is_none(editor):
    editor.begin_gesture()
    draw(editor, SKY, TOP)
    editor.set_box(0, LEFT)
    editor.end_gesture()
    editor.begin_gesture()
    editor.set_box(0, WHOLE)
    assert not editor.can_undo
    editor.cancel_gesture()
    assert editor.terms == (Term("Sky", LEFT),)
    editor.undo()
    assert editor.query == BLANK and not editor.can_undo


def test_typing_is_one_step_until_it_ends(editor):
    for words in ("r", "red"):
        editor.type_words(words)
    editor.end_typing()
    editor.type_words("red car")
    editor.undo()
    assert editor.query.words == "red"
    editor.undo()
    assert editor.query.words == "" and not editor.can_undo


def test_words_typed_and_deleted_again_leave_no_step(editor):
    for words in ("r", ""):
        editor.type_words(words)
    assert not editor.can_undo


def test_undo_returns_to_the_tab_and_a_new_step_ends_redo(editor):
    draw(editor, SKY)
    editor.add_tab()
    draw(editor, TOM)
    editor.reset_tab()
    assert (editor.tab, len(editor.query.layout)) == (0, 1)
    editor.undo()
    assert (editor.tab, editor.terms) == (1, (Term.about(TOM),)) and editor.can_redo
    editor.negate_term(0)
    assert not editor.can_redo


def test_an_example_is_wanted_or_unwanted_but_never_both(editor):
    a, b = Path("a.jpg"), Path("b.jpg")
    editor.add_examples([a, b, a])
    editor.add_examples([a], wanted=False)
    assert (editor.query.like, editor.query.unlike) == ((b,), (a,))


def test_changes_to_the_catalog_share_the_history(editor):
    undoing = []
    draw(editor, SKY)
    editor.record(undoing.append)
    editor.undo()
    assert undoing == [True] and editor.terms
    editor.redo()
    assert undoing == [True, False]


def test_a_corrected_filter_is_no_step(editor):
    editor.correct_filters(Filters(album="Best"))
    assert editor.query.filters.album == "Best" and not editor.can_undo


def test_a_removed_subject_leaves_the_terms_the_filter_the_hand_and_the_history(editor):
    namesake = Subject(TYPED, TOM.id)
    draw(editor, namesake)
    draw(editor, TOM)
    editor.set_filters(Filters(category=TOM))
    editor.remove_subject(TOM)
    assert editor.query.subjects == [namesake] and editor.brush is None
    editor.undo()
    assert editor.query == BLANK and not editor.can_undo
