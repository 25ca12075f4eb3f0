"""Generated downloads and rosters. Student n has the username ab<n> and the number 4700 + n."""

import yaml

LAYOUTS = {
    "Moodle": "{name}_{number}_assignsubmission_file/{lab}.ipynb",
    "Canvas": "student{n}_{number}_9{number}_{lab}.ipynb",
    "anonymous Canvas": "anon_q{n}xZ_9{number}_{lab}.ipynb",
    "Blackboard": "Lab 1_{login}_attempt_2027-02-01-09-00-00_{lab}.ipynb",
    "Brightspace": "{number}-88001 - {name} - Feb 1, 2027 900 AM/{lab}.ipynb",
    "Gradescope": "assignment_555_export/submission_{number}/{lab}.ipynb",
    "folders": "class/{login}/{lab}.ipynb",
}
UNKNOWN_LAYOUTS = {
    "serial": "export/upload-{n}/attempt/{lab}.ipynb",
    "groups": "group {parity}/{name}/{lab}.ipynb",
    "names": "{name} (final).ipynb",
    "dated": "work{n}_2027_02_{lab}.ipynb",
    "unnamed": "{lab} ({n}).ipynb",
}


def facts(n):
    login = f"ab{n}"
    return {"n": n, "number": 4700 + n, "name": f"Student {n}", "login": login, "parity": n % 2}


def download(layout, lab, work):
    """{path: content}, from {n: notebook}."""
    pattern = (LAYOUTS | UNKNOWN_LAYOUTS)[layout]
    files = {pattern.format(lab=lab, **facts(n)): notebook for n, notebook in work.items()}
    if layout == "Gradescope":
        owners = {
            f"submission_{4700 + n}": {
                ":submitters": [{":name": f"Student {n}", ":email": f"ab{n}@uni.example"}]
            }
            for n in work
        }
        files["assignment_555_export/submission_metadata.yml"] = yaml.dump(owners)
    return files


ROSTERS = {
    "own": ("platform_id,student", "{number},{login}"),
    "Moodle": (
        "\ufeffIdentifier,Full name,Email address,Status,Grade,Maximum grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade),Feedback comments",
        'Participant {number},{name},{login}@uni.example,Submitted,,100.00,Yes,"Monday, 1 '
        'February 2027, 9:00 AM",-,',
    ),
    "Canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Lab 4: McNemar (12),Current Score\n"
        ",,,,,,Manual Posting,\n    Points Possible,,,,,10.00,30.00,(read only)",
        '"{n}, Student",{number},2027{n},{login},A,7.50,,75.00',
    ),
    "Brightspace": (
        "OrgDefinedId,Username,Last Name,First Name,Email,End-of-Line Indicator",
        "#2027{n},#{login},{n},Student,{login}@uni.example,#",
    ),
}


def roster(kind, students):
    heading, row = ROSTERS[kind]
    return "\n".join([heading, *(row.format(**facts(n)) for n in students)]) + "\n"
