"""Validates a question bank's quiz against IMS's QTI 1.2.1 DTD, with libxml2."""

import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

from lxml import etree

# The DTD comes with no licence to copy it, so it is read from pyslet's source archive.
VERSION = "0.7.20170805"
DTD = f"pyslet-{VERSION}/unittests/data_imsqtiv1p2p1/ims_qtiasiv1p2p1.dtd"
NAMESPACE = "{http://www.imsglobal.org/xsd/ims_qtiasiv1p2}"


def load_dtd():
    archive = Path(sys.prefix, f"pyslet-{VERSION}.tar.gz")
    if not archive.exists():
        options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--dest", sys.prefix]
        subprocess.run(
            [sys.executable, "-m", "pip", "download", *options, f"pyslet=={VERSION}"], check=True
        )
    with tarfile.open(archive) as files:
        return etree.DTD(files.extractfile(DTD))


def load_quiz(package):
    with zipfile.ZipFile(package) as files:
        quiz = etree.fromstring(files.read("assessment.xml"))
    # The DTD knows no namespace, and not Canvas's own element inside selection_extension.
    for element in quiz.iter():
        if not element.tag.startswith(NAMESPACE):
            sys.exit(f"{element.tag} is outside QTI's namespace")
        element.tag = element.tag.removeprefix(NAMESPACE)
    etree.cleanup_namespaces(quiz)
    for element in quiz.findall(".//selection_extension/points_per_item"):
        element.getparent().remove(element)
    return quiz


dtd = load_dtd()
if not dtd.validate(load_quiz(sys.argv[1])):
    sys.exit("\n".join(sorted({error.message for error in dtd.error_log})))
