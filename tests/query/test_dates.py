from datetime import date

import pytest

from ssrdesk.errors import UserError
from ssrdesk.query.dates import parse_date


def test_a_year_or_a_month_stands_for_all_of_its_days():
    assert (parse_date("2020", False), parse_date("2020", True)) == (date(2020, 1, 1), date(2020, 12, 31))
    assert parse_date(" 2020/2 ", True) == date(2020, 2, 29)
    assert parse_date("", True) is None


@pytest.mark.parametrize("text", ["20", "0000", "2020-13", "2021-02-29", "2020-0"])
def test_an_impossible_date_is_refused(text):
    with pytest.raises(UserError):
        parse_date(text, True)
