from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "spelbordet.admin_site.AdminSite"
