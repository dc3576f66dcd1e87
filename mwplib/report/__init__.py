def notebooks_for(r):
    return []


def write_report(s):
    return ""
